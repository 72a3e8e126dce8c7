#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/reduce/line_record.h"
#include "engine/shuffle/partitioner.h"
#include "engine/shuffle/runs.h"
#include "engine/workers/budget.h"

namespace millrace {

// How the output is cut for sorting: range i holds the sort keys from splitters[i - 1] up to splitters[i].
struct Ranges {
  LineOrder order;
  std::vector<std::string> splitters;

  size_t count() const { return splitters.size() + 1; }
  void members(auto& visit) { visit(order, splitters); }
};

struct Tally {
  uint64_t lines = 0;
  uint64_t bytes = 0;

  Tally& operator+=(const Tally& more) {
    lines += more.lines;
    bytes += more.bytes;
    return *this;
  }
};

// Lines in runs, with the sizes from which every line's place in the output follows.
struct RoutedLines {
  std::vector<Extent> runs;
  std::vector<Tally> ranges;
  std::vector<Tally> partitions;

  void add(const RoutedLines& more);
  void members(auto& visit) { visit(runs, ranges, partitions); }
};

// Ranks output lines and writes each to its range.
class LineRouter {
 public:
  LineRouter(Ranges ranges, const Partitioner& partitioner, Store& store, const Budget& budget);

  // The line's text is padded.
  [[gnu::always_inline]] void add(const OutputLine& line, int64_t total) {
    const size_t most = LineRecord::most_bytes(line) + kPadding;
    if (count_ == kBatch || starts_[count_] + most > staged_.size()) route(most);
    const uint32_t partition = ranges_.order.partitions > 1 ? partitioner_(line.key()) : 0;
    const size_t index = count_++;
    routed_.partitions[partition] += {1, sizes_[index] = line.full_size()};
    char* staged = staged_.data();
    starts_[index + 1] = LineRecord::write(staged + starts_[index], line, ranges_.order, partition, total) - staged;
  }

  // Everything added since the last call.
  RoutedLines finish();

 private:
  static constexpr size_t kBatch = 256;

  // Empties the batch, and leaves at least `room` bytes for the next line.
  void route(size_t room);
  void route_staged(size_t count);
  uint64_t head_of(std::string_view sort_key) const;

  Ranges ranges_;
  const Partitioner& partitioner_;
  RunWriter runs_;
  RoutedLines routed_;
  std::string shared_;           // the start that all splitters have
  std::vector<uint64_t> heads_;  // the word after it in each splitter, padded to one less than a power of two

  std::string staged_;
  size_t count_ = 0;
  std::array<size_t, kBatch + 1> starts_{};
  std::array<uint64_t, kBatch> sizes_{};
};

}  // namespace millrace
