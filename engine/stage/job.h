#pragma once

#include <memory>

#include "engine/base/options.h"
#include "engine/stage/tasks.h"

namespace millrace::stage {

// Those of `run`, and those that divide it into tasks.
void add_job_options(Options& options);

// Options that have been given, as words that parse to the same.
Arguments option_words(const Options& options);

// A job as one task sees it, with a task's share of this machine.
class TaskJob {
 public:
  TaskJob(const JobPlan& plan, unsigned cores, uint64_t text_size);

  bool skips_bad_lines() const { return spec_.input.skip_bad_lines; }
  JobContext context(std::vector<Source> sources, const StagedFolder* folder) const;

 private:
  JobSpec spec_;
  Tuning tuning_;
  Sizing sizing_{};
  std::unique_ptr<Kernel> kernel_;
};

// The last parcel from a map task to each reduce task.
struct Closing {
  bool has_failed = false;
  std::vector<MapReport> report;  // none or one

  void members(auto& visit) { visit(has_failed, report); }
};

// `stage run`: prints the tasks, waits for the reduce tasks' reports on stdin, and commits the output.
void drive_job(const Options& options);

// `stage map`: a task in, blocks out.
void run_map_task(unsigned cores);

// `stage reduce`: a task, with its index for an address, and its blocks in; a report out.
void run_reduce_task(unsigned cores);

}  // namespace millrace::stage
