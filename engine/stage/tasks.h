#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/program.h"
#include "engine/run/context.h"
#include "engine/run/messages.h"

// A cluster's tasks and their results. Each is a whole phase of the engine, on a share of the data.
namespace millrace::stage {

// What every task of a job knows.
struct JobPlan {
  Arguments words;   // the job and its options
  std::string work;  // see shared_output.h; ends in a slash
  uint32_t map_tasks = 0;
  uint32_t reduce_tasks = 0;  // part p belongs to task p % reduce_tasks
  uint64_t buckets = 0;
  uint64_t text_size = 0;

  void members(auto& visit) { visit(words, work, map_tasks, reduce_tasks, buckets, text_size); }
};

// Consecutive input: whole files, and stretches of the first and the last.
struct InputShare {
  struct Cut {
    uint32_t source;  // in `sources`
    Stretch stretch;
  };

  uint32_t first_source = 0;  // in the whole job's
  std::vector<Source> sources;
  std::vector<Cut> cuts;
  uint64_t text_size = 0;

  void members(auto& visit) { visit(first_source, sources, cuts, text_size); }
};

struct MapOrder {
  JobPlan plan;
  uint32_t index = 0;
  InputShare input;

  void members(auto& visit) { visit(plan, index, input); }
};

struct MapReport {
  uint32_t index = 0;
  std::string attempt;
  // Sources are numbered as in the whole job, and skipped_log points into the attempt's kSkippedFile.
  std::vector<PieceResult> pieces;
  uint64_t pairs = 0;
  uint64_t shuffled_pairs = 0;
  uint64_t workers = 0;
  uint64_t spilled_bytes = 0;
  double seconds = 0;

  bool has_failed() const { return !pieces.empty() && pieces.back().has_failed(); }
  void members(auto& visit) { visit(index, attempt, pieces, pairs, shuffled_pairs, workers, spilled_bytes, seconds); }
};

inline constexpr std::string_view kSkippedFile = "skipped";

struct ReduceReport {
  uint32_t index = 0;
  std::string attempt;
  // Map task m's report rides with its blocks to reduce task m % reduce_tasks, which spares the cluster a job.
  std::vector<MapReport> maps;
  std::vector<Tally> parts;  // its own, in order; none if a map task failed
  uint64_t keys = 0;
  uint64_t shuffled_bytes = 0;
  uint64_t spilled_bytes = 0;
  double reduce_seconds = 0;
  double write_seconds = 0;

  void members(auto& visit) {
    visit(index, attempt, maps, parts, keys, shuffled_bytes, spilled_bytes, reduce_seconds, write_seconds);
  }
};

}  // namespace millrace::stage
