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
      : name_(std::move(name)),
        tasks_(std::move(tasks)),
        is_done_(tasks_.size()),
        progress_(name_, tasks_.size(), "tasks") {}

  std::optional<Task> next() override {
    if (sent_ == tasks_.size() || !prepare(sent_, tasks_[sent_])) return {};
    progress_.update(sent_);
    const uint64_t id = sent_++;
    return Task{id, fmt::format("{} task {}", name_, id), encode(tasks_[id])};
  }

  bool is_nearly_done(size_t workers) const override { return tasks_.size() - sent_ <= workers; }

  void on_result(std::optional<uint64_t> /*id*/, std::string_view /*body*/) override {}

  void on_settled(uint64_t id) final {
    for (is_done_[id] = true; done_ < tasks_.size() && is_done_[done_]; ++done_) on_done_in_order(done_);
  }

 protected:
  // Once for each task, when it and all those before it are done.
  virtual void on_done_in_order(size_t /*index*/) {}
  // False holds the task back.
  virtual bool prepare(size_t /*index*/, BucketTask& /*task*/) { return true; }

  const std::vector<BucketTask>& tasks() const { return tasks_; }
  size_t done_in_order() const { return done_; }

 private:
  std::string name_;
  std::vector<BucketTask> tasks_;
  std::vector<bool> is_done_;
  size_t sent_ = 0;
  size_t done_ = 0;  // tasks at the front
  Progress progress_;
};

}  // namespace millrace
