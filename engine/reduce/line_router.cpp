#include "engine/reduce/line_router.h"

#include <algorithm>
#include <utility>

#include "engine/base/vector_target.h"

namespace millrace {
namespace {

constexpr size_t kStagedBytes = size_t{16} << 10;
constexpr size_t kShortestShared = 3;  // less is not worth a comparison for each line

void add_each(std::vector<Tally>& totals, const std::vector<Tally>& more) {
  totals.resize(std::max(totals.size(), more.size()));
  for (size_t i = 0; i < more.size(); ++i) totals[i] += more[i];
}

}  // namespace

void RoutedLines::add(const RoutedLines& more) {
  runs.insert(runs.end(), more.runs.begin(), more.runs.end());
  add_each(ranges, more.ranges);
  add_each(partitions, more.partitions);
}

LineRouter::LineRouter(Ranges ranges, const Partitioner& partitioner, Store& store, const Budget& budget)
    : ranges_(std::move(ranges)),
      partitioner_(partitioner),
      runs_(store, ranges_.count(), budget.run_buffer(ranges_.count()), budget.huge_pages),
      staged_(kStagedBytes, '\0') {
  finish();
  const std::vector<std::string>& splitters = ranges_.splitters;
  if (splitters.empty()) return;
  shared_.assign(splitters.front().begin(), std::ranges::mismatch(splitters.front(), splitters.back()).in1);
  if (shared_.size() < kShortestShared) shared_.clear();
  for (const std::string& splitter : splitters) {
    const std::string padded = splitter + std::string(kPadding, '\0');
    heads_.push_back(head_of({padded.data(), splitter.size()}));
  }
  heads_.resize(std::bit_ceil(heads_.size() + 1) - 1, UINT64_MAX);
}

// Never decreases as the key grows, so only keys whose head equals a splitter's need a full comparison.
inline uint64_t LineRouter::head_of(std::string_view sort_key) const {
  if (!shared_.empty() && !sort_key.starts_with(shared_)) return sort_key < shared_ ? 0 : UINT64_MAX;
  return sort_word(sort_key, shared_.size());
}

inline void LineRouter::route_staged(size_t count) {
  const char* staged = staged_.data();
  const auto sort_key = [&](size_t i) { return LineRecord::read(staged + starts_[i]).sort_key; };
  std::array<uint64_t, kBatch> heads;
  std::array<uint64_t, kBatch> below{};
  for (size_t i = 0; i < count; ++i) heads[i] = head_of(sort_key(i));
  // All the binary searches go in step, so that none waits for its own last comparison.
  const uint64_t* splitter_heads = heads_.data();
  for (size_t step = (heads_.size() + 1) / 2; step > 0; step /= 2) {
    for (size_t i = 0; i < count; ++i) below[i] += step & -uint64_t{splitter_heads[below[i] + step - 1] < heads[i]};
  }
  const std::span<const std::string> splitters = ranges_.splitters;
  for (size_t i = 0; i < count; ++i) {
    size_t range = below[i];
    if (range < splitters.size() && splitter_heads[range] == heads[i]) [[unlikely]] {
      const auto* tied_end = std::upper_bound(splitter_heads + range, splitter_heads + splitters.size(), heads[i]);
      const auto tied = splitters.subspan(range, tied_end - splitter_heads - range);
      range += std::ranges::upper_bound(tied, sort_key(i), std::less<std::string_view>()) - tied.begin();
    }
    const std::string_view record(staged + starts_[i], starts_[i + 1] - starts_[i]);
    runs_.commit(range, copy_padded(record, runs_.reserve(range, record.size())));
    routed_.ranges[range] += {1, sizes_[i]};
  }
}

void LineRouter::route(size_t room) {
  on_vector_target([this] { route_staged(std::exchange(count_, 0)); });
  if (staged_.size() < room) staged_.resize(room);
}

RoutedLines LineRouter::finish() {
  route(0);
  routed_.runs = runs_.finish();
  return std::exchange(routed_,
                       {{}, std::vector<Tally>(ranges_.count()), std::vector<Tally>(ranges_.order.partitions)});
}

}  // namespace millrace
