#pragma once

#include <vector>

#include "engine/input/rules.h"
#include "millrace/kernel.h"

namespace millrace::jobs {

// Counts, sums, extremes and a list for each key, as the command line asks. The value's width is known only at run
// time, so this is a Kernel; it works a column at a time, which keeps the choice of aggregate out of the inner loops.
class Group final : public Kernel {
 public:
  explicit Group(const std::vector<GroupColumn>& columns);

  ValueShape shape() const override { return shape_; }
  void map(const RecordBatch& records, PairSink& sink) const override;
  void combine(std::span<const uint32_t> picks, Word* const* totals, const Word* values) const override;
  void reduce(const GroupBatch& groups, Output& out) const override;

 private:
  struct Column {
    Aggregate aggregate;
    size_t word;    // in the value. A sum has a second word, for its carries
    size_t number;  // in the record
  };

  std::vector<Column> columns_;
  ValueShape shape_;
};

}  // namespace millrace::jobs
