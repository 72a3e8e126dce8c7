#pragma once

#include <vector>

#include "engine/run/context.h"
#include "engine/run/messages.h"
#include "engine/workers/pool.h"

namespace millrace {

// Turns the map's runs into the output's lines, in ranges that can each be sorted and written by itself.
// The runs cannot be read afterwards.
ReduceResult run_reduce_phase(JobContext& job, WorkerPool& pool, const std::vector<Extent>& runs);

}  // namespace millrace
