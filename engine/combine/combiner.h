#pragma once

#include <cstdint>
#include <vector>

#include "engine/combine/table.h"
#include "engine/shuffle/pair_codec.h"
#include "engine/shuffle/runs.h"
#include "engine/workers/budget.h"

namespace millrace {

// Takes a map worker's pairs to its runs: through a table while that saves work, and straight there while it does not.
class Combiner {
 public:
  Combiner(const Kernel& kernel, Store& store, const Budget& budget, size_t buckets, bool enabled);

  // Fill these, then call add.
  PairColumns& pairs() { return pairs_; }
  void add(size_t count);

  // Later pairs may combine with those in the table, or fill up a run; short runs cannot be given back piece by piece.
  bool gains_by_waiting() const { return table_.size() > 0 || runs_.is_on_first_run(); }

  struct Flushed {
    std::vector<Extent> runs;
    uint64_t pairs = 0;

    void members(auto& visit) { visit(runs, pairs); }
  };
  // Everything added since the last call.
  Flushed flush();

 private:
  void append_texts(std::span<const uint32_t> picks);
  void write_pairs(std::span<const uint32_t> picks);
  void review();
  void drain();

  ValueShape shape_;
  bool enabled_;
  size_t memory_;
  size_t most_rows_;
  PairColumns pairs_;
  CombineTable table_;
  RunWriter runs_;
  PairWriter writer_;
  uint64_t pairs_written_ = 0;

  size_t review_at_;  // rows
  uint64_t seen_since_review_ = 0;
  uint64_t combined_since_review_ = 0;
  uint64_t pairs_to_pass_ = 0;  // before the table gets another try
};

}  // namespace millrace
