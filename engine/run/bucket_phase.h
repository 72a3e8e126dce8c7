#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "engine/base/console.h"
#include "engine/base/wire.h"
#include "engine/run/messages.h"
#include "engine/workers/task.h"

namespace millrace {

// A phase after the map: its tasks are known beforehand, and each is settled by its own result.
class BucketPhase : public Phase {
 public:
  BucketPhase(std::string name, std::vector<BucketTask> tasks)
      : name_(std::move(name)), tasks_(std::move(tasks)), progress_(name_, tasks_.size(), "tasks") {}

  std::optional<Task> next() override {
    if (sent_ == tasks_.size() || !prepare(sent_, tasks_[sent_])) return {};
    progress_.update(sent_);
    const uint64_t id = sent_++;
    return Task{id, fmt::format("{} task {}", name_, id), encode(tasks_[id])};
  }

  bool is_nearly_done(size_t workers) const override { return tasks_.size() - sent_ <= workers; }

  void on_result(std::optional<uint64_t> /*id*/, std::string_view /*body*/) override {}

 protected:
  // False holds the task back.
  virtual bool prepare(size_t /*index*/, BucketTask& /*task*/) { return true; }

  const std::vector<BucketTask>& tasks() const { return tasks_; }

 private:
  std::string name_;
  std::vector<BucketTask> tasks_;
  size_t sent_ = 0;
  Progress progress_;
};

}  // namespace millrace
