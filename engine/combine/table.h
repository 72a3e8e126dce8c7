#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/base/region.h"
#include "engine/combine/lists.h"
#include "engine/shuffle/pair_codec.h"
#include "millrace/kernel.h"

namespace millrace {

// Combines values by key, a batch at a time.
//
// Rows are dense, in order of arrival, so hot keys share cache lines and nothing moves when the table grows. A sparse
// index of 32-bit row numbers finds them. Each step of a lookup is its own loop without branches, which lets the CPU
// overlap the cache misses of many keys.
class CombineTable {
 public:
  // What became of a batch's pairs, by their positions in it.
  struct Outcome {
    std::span<const uint32_t> added;     // the first of their keys
    std::span<const uint32_t> combined;  // folded into a row
    std::span<const uint32_t> left_out;  // new keys that found the table full
  };

  CombineTable(const Kernel& kernel, Store& store, size_t most_rows, bool huge_pages);

  // Lists are the caller's to append to, through list_of: added pairs first, then combined ones.
  Outcome add(const PairColumns& pairs, size_t count);
  List& list_of(uint32_t pair) const { return list_after(values_[pair], shape_.words); }
  Lists& lists() { return lists_; }

  size_t size() const { return size_; }
  size_t memory() const;
  // What a row costs, but for long keys and lists.
  static size_t bytes_per_row(const ValueShape& shape);

  GroupBatch groups(size_t first, size_t count) const { return {row(first + 1), stride_, count}; }
  void clear();

 private:
  template <typename T>
  using PerPair = std::array<T, PairSink::kCapacity + kPadding>;

  Word* row(size_t number) const { return rows_.as<Word>() + number * stride_; }
  void make_room(size_t more);
  void try_first_places(const Key* keys, size_t count);
  size_t find_likely_rows(const Key* keys, size_t count);
  Outcome settle_misses(const PairColumns& pairs, size_t count, size_t misses);

  const Kernel& kernel_;
  ValueShape shape_;
  size_t stride_;
  size_t most_rows_;
  Region rows_;  // row 0 matches no key, and stands for an empty place in the index
  size_t size_ = 0;
  Region index_;
  size_t index_mask_ = 0;
  Arena long_keys_;
  Lists lists_;

  PerPair<uint32_t> places_;
  PerPair<Word*> values_;
  PerPair<uint32_t> misses_;
  PerPair<uint32_t> added_;
  PerPair<uint32_t> combined_;
  PerPair<uint32_t> left_out_;
  PerPair<uint32_t> is_miss_{};
  PerPair<Key> found_;
  bool has_long_keys_ = false;  // in this batch
};

// 0, 1, 2, ...: every pair of a batch.
std::span<const uint32_t> all_pairs(size_t count);

}  // namespace millrace
