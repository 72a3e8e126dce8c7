#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/region.h"
#include "engine/reduce/line_record.h"
#include "engine/shuffle/runs.h"

namespace millrace {

// Gathers one range's line records and puts them in order.
class RangeSorter {
 public:
  explicit RangeSorter(bool huge_pages) : huge_pages_(huge_pages) {}

  void sort(RunReader& runs, size_t range);

  size_t size() const { return entries_.size(); }
  LineRecord operator[](size_t index) const {
    constexpr size_t kAhead = 12;
    if (index + kAhead < size()) __builtin_prefetch(records_.data() + offset_of(entries_[index + kAhead]));
    return record_of(entries_[index]);
  }

 private:
  // Twelve bytes of the sort key above the record's offset.
  using Entry = hwy::uint128_t;

  static uint32_t offset_of(const Entry& entry) { return static_cast<uint32_t>(entry.lo); }
  LineRecord record_of(const Entry& entry) const { return LineRecord::read(records_.data() + offset_of(entry)); }
  void gather(RunReader& runs, size_t range);
  size_t shared_length(std::span<const Entry> entries, size_t depth) const;
  void sort_by_slice(std::span<Entry> entries, size_t depth);

  bool huge_pages_;
  Region records_;
  std::vector<Entry> entries_;
  std::optional<hwy::Sorter> sorter_;
};

}  // namespace millrace
