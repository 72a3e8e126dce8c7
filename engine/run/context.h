#pragma once

#include <map>
#include <vector>

#include "engine/base/staged_folder.h"
#include "engine/input/layout.h"
#include "engine/run/settings.h"
#include "engine/shuffle/partitioner.h"
#include "engine/shuffle/store.h"
#include "engine/workers/budget.h"
#include "millrace/kernel.h"

namespace millrace {

// The lines of a mappable source that start in [begin, end).
struct Stretch {
  Layout layout;
  uint64_t begin = 0;
  uint64_t end = 0;
};

// All that is fixed for the length of a job. Workers inherit it by fork, so tasks need not carry it.
struct JobContext {
  JobContext(const Kernel& job, JobSpec job_spec, std::vector<Source> inputs, const Tuning& tuning, Sizing sizes,
             const StagedFolder* output)
      : kernel(job),
        spec(std::move(job_spec)),
        sources(std::move(inputs)),
        combines(tuning.combiner),
        sizing(sizes),
        folder(output),
        budget(sizing.memory, sizing.workers()),
        partitioner(spec.output, kernel),
        store(budget.store, tuning.scratch, sizing.workers()) {}

  const Kernel& kernel;
  const JobSpec spec;
  const std::vector<Source> sources;
  const bool combines;
  const Sizing sizing;
  const StagedFolder* const folder;  // null for stdout
  const Budget budget;
  const Partitioner partitioner;
  Store store;
  std::map<uint32_t, Stretch> stretches;  // by source, where other machines map the rest of it
};

}  // namespace millrace
