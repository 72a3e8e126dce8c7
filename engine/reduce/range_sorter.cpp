#include "engine/reduce/range_sorter.h"

#include <algorithm>
#include <cstring>

#include "engine/base/error.h"

namespace millrace {
namespace {

constexpr size_t kSlice = 12;
constexpr size_t kFewestForSlices = 24;

}  // namespace

void RangeSorter::gather(RunReader& runs, size_t range) {
  const uint64_t size = runs.bytes_in(range);
  if (size > UINT32_MAX) fail("one range of the output is past the limit of 4 GiB; make the job's lines shorter");
  if (records_.size() < size + kPadding) records_ = Region(2 * size + kPadding, huge_pages_);
  char* end = records_.data();
  runs.for_each_segment(range, [&](std::string_view segment) {
    end = std::ranges::copy(segment, end).out;
    return true;
  });
  entries_.clear();
  for (const char* at = records_.data(); at < end; at = LineRecord::read(at).end()) {
    entries_.emplace_back().lo = at - records_.data();
  }
}

// How many bytes all the sort keys start with, given that they share `depth`.
size_t RangeSorter::shared_length(std::span<const Entry> entries, size_t depth) const {
  const std::string_view first = record_of(entries.front()).sort_key;
  size_t shared = first.size();
  for (const Entry& entry : entries) {
    const std::string_view key = record_of(entry).sort_key;
    shared = std::min(shared, key.size());
    for (size_t at = depth; at < shared; at += 8) {
      const uint64_t differences = load<uint64_t>(&first[at]) ^ load<uint64_t>(&key[at]);
      if (differences != 0) shared = std::min<size_t>(shared, at + std::countr_zero(differences) / 8);
    }
    if (shared <= depth) return depth;
  }
  return shared;
}

void RangeSorter::sort_by_slice(std::span<Entry> entries, size_t depth) {
  for (Entry& entry : entries) {
    const std::string_view key = record_of(entry).sort_key;
    entry = {(sort_word(key, depth + 8) & ~uint64_t{UINT32_MAX}) | offset_of(entry), sort_word(key, depth)};
  }
  if (!sorter_) sorter_.emplace();
  (*sorter_)(entries.data(), entries.size(), hwy::SortAscending());
}

// A vector sort on a slice of the keys; then the same, further in, for each stretch of ties.
void RangeSorter::sort(RunReader& runs, size_t range) {
  gather(runs, range);
  struct Stretch {
    std::span<Entry> entries;
    size_t depth;
  };
  const auto sort_key = [&](const Entry& entry) { return record_of(entry).sort_key; };
  const auto tied = [](const Entry& a, const Entry& b) { return ((a.hi ^ b.hi) | ((a.lo ^ b.lo) >> 32)) == 0; };
  for (std::vector<Stretch> unsorted{{entries_, 0}}; !unsorted.empty();) {
    const Stretch stretch = unsorted.back();
    unsorted.pop_back();
    const std::span<Entry> entries = stretch.entries;
    // Keys that tie past their ends differ only in trailing zero bytes.
    const auto has_ended = [&](const Entry& entry) { return sort_key(entry).size() <= stretch.depth; };
    if (entries.size() < kFewestForSlices || std::ranges::all_of(entries, has_ended)) {
      std::ranges::sort(entries, {}, sort_key);
      continue;
    }
    const size_t depth = shared_length(entries, stretch.depth);
    sort_by_slice(entries, depth);
    for (auto at = entries.begin(); (at = std::adjacent_find(at, entries.end(), tied)) != entries.end();) {
      const auto end = std::find_if_not(at, entries.end(), [&](const Entry& entry) { return tied(*at, entry); });
      unsorted.push_back({{at, end}, depth + kSlice});
      at = end;
    }
  }
}

}  // namespace millrace
