#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/reduce/line_router.h"

namespace millrace {

// A fair sample of the output's lines, from which to cut it into ranges of about equal size.
class LineSample {
 public:
  // No sample: one range.
  explicit LineSample(LineOrder order) : order_(order) {}
  // `lines` is a single range that holds one in `scale` of the output's keys.
  LineSample(const RoutedLines& lines, LineOrder order, double scale, const Store& store, size_t workers,
             uint64_t largest_range);

  Ranges ranges() const;

  // Of a sample in order of total: the sample of the `top` first lines, in another order.
  LineSample top(uint64_t top, LineOrder order, const Partitioner& partitioner) const;

 private:
  struct Line {
    std::string sort_key;
    size_t key_size;
    uint64_t bytes;
  };

  LineOrder order_;
  std::vector<Line> lines_;  // sorted
  double scale_ = 1;         // output lines for each of these
  size_t workers_ = 1;
  uint64_t largest_range_ = 0;
};

}  // namespace millrace
