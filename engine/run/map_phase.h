#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/run/context.h"
#include "engine/run/messages.h"
#include "engine/workers/pool.h"

namespace millrace {

struct MapTotals {
  struct LayoutUse {
    std::string description;
    std::string first_file;
    uint64_t files = 0;
  };

  std::vector<Extent> runs;  // for a job with lists, in input order
  uint64_t bytes = 0;
  uint64_t records = 0;
  uint64_t skipped = 0;
  uint64_t pairs = 0;
  uint64_t shuffled_pairs = 0;
  uint64_t tasks = 0;
  std::vector<LayoutUse> layouts;
};

// Gets what was found in each piece of the input, in input order. Must throw if the piece has failed.
using PieceSink = std::function<void(const PieceResult&)>;

// The map tasks alone. Fills in the runs, pairs and tasks of `totals`, and leaves the rest to `enter`.
void run_map_tasks(JobContext& job, WorkerPool& pool, MapTotals& totals, const PieceSink& enter);

// Maps all the job's sources, and writes _bad-lines. Throws for the first bad line or bad file in input order.
MapTotals run_map_phase(JobContext& job, WorkerPool& pool);

}  // namespace millrace
