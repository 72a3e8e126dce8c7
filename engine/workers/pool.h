#pragma once

#include <cstdint>
#include <memory>

#include "engine/workers/task.h"

namespace millrace {

// Worker processes, and the event loop that hands them tasks and replaces those that die. Starts no thread, so that it
// can fork at any time. The destructor returns once every worker has ended.
class WorkerPool {
 public:
  static constexpr int kAttempts = 4;

  WorkerPool(size_t processes, size_t threads, MakeRunner make_runner);
  ~WorkerPool();

  // Returns when all of the phase's tasks are settled. Throws if one fails, or kills its worker kAttempts times.
  void run(Phase& phase);

  uint64_t replaced_workers() const;
  uint64_t retried_tasks() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace millrace
