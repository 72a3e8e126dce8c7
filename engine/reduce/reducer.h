#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <string>
#include <vector>

#include "engine/combine/table.h"
#include "engine/reduce/line_router.h"
#include "engine/shuffle/runs.h"
#include "engine/workers/budget.h"

namespace millrace {

// Combines one hash bucket at a time, and turns its keys into output lines.
class Reducer final : private Output {
 public:
  // With a `top` above 0, may leave out lines that cannot be among that many largest of all that this reducer sees.
  Reducer(const Kernel& kernel, Store& store, const Budget& budget, uint64_t top);

  // Returns the number of keys.
  uint64_t reduce(RunReader& runs, size_t bucket, LineRouter& router);

 private:
  // The keys whose hash has `residue` in its first `bits` pass bits.
  struct Pass {
    unsigned bits = 0;
    uint64_t residue = 0;
  };

  bool fill_table(RunReader& runs, size_t bucket, Pass pass);
  bool add_pairs(size_t count, Pass pass);
  size_t keep_pass(size_t count, Pass pass);
  void write_lines(LineRouter& router);
  bool may_be_top(int64_t total);
  std::span<char> read_list() override;

  const Kernel& kernel_;
  ValueShape shape_;
  Store& store_;
  size_t memory_;
  PairColumns pairs_;
  CombineTable table_;
  uint64_t top_;
  std::priority_queue<int64_t, std::vector<int64_t>, std::greater<>> largest_;
  std::vector<char> whole_list_;
  std::string buffer_;
};

}  // namespace millrace
