#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/reduce/line_router.h"
#include "engine/run/map_phase.h"
#include "engine/run/settings.h"
#include "millrace/kernel.h"

namespace millrace {

struct RunRequest {
  JobSpec spec;
  std::vector<std::string> inputs;
  std::optional<std::string> output;  // none for stdout
  bool overwrite = false;
  Tuning tuning;
};

struct RunStats {
  Sizing sizing{};
  size_t files = 0;
  MapTotals map;
  uint64_t keys = 0;
  std::vector<Tally> partitions;
  uint64_t spilled_bytes = 0;
  uint64_t replaced_workers = 0;
  uint64_t retried_tasks = 0;
  double plan_seconds = 0;
  double map_seconds = 0;
  double reduce_seconds = 0;
  double write_seconds = 0;
};

// Runs a job from start to finish. Forks, so the calling process must have no other thread.
RunStats run(const Kernel& kernel, const RunRequest& request);

}  // namespace millrace
