#pragma once

#include "engine/reduce/line_router.h"
#include "engine/run/context.h"
#include "engine/workers/pool.h"

namespace millrace {

// Sorts each range and writes it: to its place in the part files, which must exist, or in turn to stdout.
void run_write_phase(JobContext& job, WorkerPool& pool, const RoutedLines& lines);

}  // namespace millrace
