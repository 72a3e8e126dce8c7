#include "engine/stage/job.h"

#include <algorithm>

#include "engine/base/machine.h"
#include "engine/jobs/built_in.h"
#include "engine/run/command.h"

namespace millrace::stage {

void add_job_options(Options& options) {
  add_run_options(options);
  add_field_options(options);
  options.add_value("task-size", "SIZE", "the most input for one of the cluster's map tasks (default 512M)")
      .add_value("reduce-tasks", "N", "at most one for each partition (default: as many as map tasks)");
}

Arguments option_words(const Options& options) {
  Arguments words;
  for (const auto& [name, value] : options.given()) words.push_back("--" + name + (value.empty() ? "" : "=") + value);
  return words;
}

TaskJob::TaskJob(const JobPlan& plan, unsigned cores, uint64_t text_size) {
  Options options("", "");
  add_job_options(options);
  options.parse(plan.words);
  spec_ = read_job_spec(parse_job_kind(options.operands().front()), options);
  kernel_ = jobs::built_in(spec_.input);
  tuning_ = read_tuning(options);
  if (!tuning_.processes) tuning_.processes = std::max<uint64_t>(1, cores / tuning_.threads.value_or(1));
  // The machine's other cores may each be running a task too.
  if (!tuning_.memory) tuning_.memory = available_memory() / 2 / std::max(cores, usable_cores()) * cores;
  sizing_ = size_job(tuning_, text_size);
  sizing_.buckets = plan.buckets;
}

JobContext TaskJob::context(std::vector<Source> sources, const StagedFolder* folder) const {
  return {*kernel_, spec_, std::move(sources), tuning_, sizing_, folder};
}

}  // namespace millrace::stage
