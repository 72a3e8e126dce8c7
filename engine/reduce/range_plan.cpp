#include "engine/reduce/range_plan.h"

#include <algorithm>
#include <array>

namespace millrace {
namespace {

constexpr uint64_t kSamplesPerRange = 24;
constexpr uint64_t kFewestSamples = 1024;
constexpr double kSmallestRange = 32 << 10;
constexpr double kRangesPerWorker = 8;

}  // namespace

LineSample::LineSample(const RoutedLines& lines, LineOrder order, double scale, const Store& store, size_t workers,
                       uint64_t largest_range)
    : order_(order), workers_(workers), largest_range_(largest_range) {
  const Tally all = lines.ranges.front();
  const auto likely_ranges = static_cast<uint64_t>(scale * static_cast<double>(all.bytes)) / largest_range;
  const uint64_t stride = std::max<uint64_t>(1, all.lines / (kFewestSamples + kSamplesPerRange * likely_ranges));
  scale_ = scale * static_cast<double>(stride);
  uint64_t seen = 0;
  RunReader(store, lines.runs, 0, 1).for_each_segment(0, [&](std::string_view segment) {
    for (const char* at = segment.begin(); at < segment.end();) {
      const LineRecord record = LineRecord::read(at);
      if (seen++ % stride == 0)
        lines_.push_back({std::string(record.sort_key), record.line.key_size, record.line.full_size()});
      at = record.end();
    }
    return true;
  });
  std::ranges::sort(lines_, {}, &Line::sort_key);
}

Ranges LineSample::ranges() const {
  const auto largest = static_cast<double>(largest_range_);
  // One giant line in the sample says little about the lines that are not in it.
  const auto weight = [&](const Line& line) { return std::min(scale_ * static_cast<double>(line.bytes), largest); };
  double total = 0;
  for (const Line& line : lines_) total += weight(line);
  const double wanted =
      std::min(std::max(total / (kRangesPerWorker * static_cast<double>(workers_)), kSmallestRange), largest);
  Ranges ranges{order_, {}};
  double filled = 0;
  for (const Line& line : lines_) {
    if (filled >= wanted) {
      ranges.splitters.push_back(line.sort_key);
      filled = 0;
    }
    filled += weight(line);
  }
  return ranges;
}

LineSample LineSample::top(uint64_t top, LineOrder order, const Partitioner& partitioner) const {
  LineSample sample = *this;
  sample.order_ = order;
  sample.lines_.resize(std::min(static_cast<double>(lines_.size()), static_cast<double>(top) / scale_));
  for (Line& line : sample.lines_) {
    const std::string key = line.sort_key.substr(line.sort_key.size() - line.key_size);
    std::array<char, LineOrder::kLongestRank + 8> rank{};
    char* end =
        order.put_rank(rank.data(), order.partitions > 1 ? partitioner(key) : 0, order_.total_in(line.sort_key.data()));
    line.sort_key = std::string(rank.data(), end) + key;
  }
  std::ranges::sort(sample.lines_, {}, &Line::sort_key);
  return sample;
}

}  // namespace millrace
