#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// What the worker pool knows about work: tasks that can be run again without harm, as opaque bytes.
namespace millrace {

struct Task {
  uint64_t id = 0;
  std::string name;  // for errors
  std::string body;
};

struct TaskResult {
  std::string body;
  // False while part of the work of this task, or of earlier ones, is only in the worker's own memory. If the worker
  // dies before a settled result, all those tasks are run again.
  bool settled = true;
};

// The worker's side, one for each thread. An exception ends the job.
class TaskRunner {
 public:
  virtual ~TaskRunner() = default;
  virtual TaskResult run(std::string_view body) = 0;
  // Gives a settled result for the work that it holds.
  virtual TaskResult settle() = 0;
};

using MakeRunner = std::function<std::unique_ptr<TaskRunner>()>;

// The coordinator's side: a set of tasks, made on demand.
class Phase {
 public:
  virtual ~Phase() = default;

  // None if there is no task just now. The phase is over when there is none, none is running, and waits_on is -1.
  virtual std::optional<Task> next() = 0;
  // A descriptor that must become readable before next has more.
  virtual int waits_on() const { return -1; }
  // Near the end, queueing a task behind a running one would leave other workers idle.
  virtual bool is_nearly_done(size_t workers) const = 0;

  // May come again for one task, until it is settled. `id` is none for the result of TaskRunner::settle.
  virtual void on_result(std::optional<uint64_t> id, std::string_view body) = 0;
  virtual void on_settled(uint64_t /*id*/) {}
  // Before the task is tried again. May throw a better explanation than "a worker died".
  virtual void on_crash(uint64_t /*id*/) {}
};

}  // namespace millrace
