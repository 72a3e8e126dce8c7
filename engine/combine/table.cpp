#include "engine/combine/table.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/base/vector_target.h"
#include "engine/combine/flags.h"
#include "engine/combine/key_hash.h"

namespace millrace {
namespace {

constexpr size_t kKeyWords = sizeof(Key) / sizeof(Word);
constexpr size_t kCachedRows = 16384;     // need no prefetching
constexpr size_t kIndexBytesPerRow = 32;  // at its emptiest

const Key& key_before(const Word* value) { return *reinterpret_cast<const Key*>(value - kKeyWords); }

// Exact for short keys. Long keys that pass have the same length and hash.
bool looks_equal(const Key& stored, const Key& key) {
  return (head_bytes({stored.head ^ key.head, key.tail}) | (stored.tail ^ key.tail)) == 0;
}

inline bool is_equal(const Key& stored, const Key& key) {
  return looks_equal(stored, key) && (!key.is_long() || stored.bytes() == key.bytes());
}

// A sparse index has few collisions, and is cheap while it fits the cache.
size_t places_for(size_t rows) {
  constexpr size_t kCachedPlaces = size_t{1} << 17;
  return std::bit_ceil(std::max({size_t{64}, rows * 4, std::min(rows * 8, kCachedPlaces)}));
}

size_t row_words(const ValueShape& shape) {
  return kKeyWords + shape.words + (shape.has_list ? sizeof(List) / sizeof(Word) : 0);
}

constexpr auto kAllPairs = [] {
  std::array<uint32_t, PairSink::kCapacity> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}();

}  // namespace

std::span<const uint32_t> all_pairs(size_t count) { return {kAllPairs.data(), count}; }

CombineTable::CombineTable(const Kernel& kernel, Store& store, size_t most_rows, bool huge_pages)
    : kernel_(kernel),
      shape_(kernel.shape()),
      stride_(row_words(shape_)),
      most_rows_(most_rows),
      rows_((most_rows + 1) * stride_ * sizeof(Word) + kPadding, huge_pages),
      index_(places_for(most_rows) * sizeof(uint32_t), huge_pages),
      long_keys_(huge_pages),
      lists_(store, huge_pages) {
  row(0)[1] = uint64_t{Key::kLongestShort + 1} << 56;  // a length that no short key has
}

size_t CombineTable::bytes_per_row(const ValueShape& shape) {
  return row_words(shape) * sizeof(Word) + kIndexBytesPerRow;
}

size_t CombineTable::memory() const { return size_ * bytes_per_row(shape_) + long_keys_.used() + lists_.memory(); }

void CombineTable::clear() {
  if (size_ > 0) std::fill_n(index_.as<uint32_t>(), index_mask_ + 1, 0);
  size_ = 0;
  long_keys_.clear();
  lists_.clear();
}

void CombineTable::make_room(size_t more) {
  const size_t places = places_for(std::min(size_ + more, most_rows_));
  if (places <= index_mask_ + 1) return;
  const size_t mask = index_mask_ = places - 1;
  auto* index = index_.as<uint32_t>();
  std::fill_n(index, places, 0);  // the fresh part too: a page that is first read, then written, faults twice
  const auto place_of = [&](size_t number) { return hash_of(key_before(row(number) + kKeyWords)) & mask; };
  constexpr size_t kAhead = 16;
  for (size_t number = 1; number <= size_; ++number) {
    __builtin_prefetch(index + place_of(std::min(number + kAhead, size_)), 1);
    size_t place = place_of(number);
    while (index[place] != 0) place = (place + 1) & mask;
    index[place] = number;
  }
}

inline void CombineTable::try_first_places(const Key* __restrict keys, size_t count) {
  const auto* __restrict index = index_.as<uint32_t>();
  Word* const first_value = row(0) + kKeyWords;
  const size_t stride = stride_;
  const uint32_t mask = index_mask_;
  uint64_t tails = 0;
  for (size_t i = 0; i < count; ++i) {
    places_[i] = hash_of(keys[i]) & mask;
    tails |= keys[i].tail;
  }
  has_long_keys_ = Key{0, tails}.is_long();
  if (size_ <= kCachedRows) {
    for (size_t i = 0; i < count; ++i) found_[i] = key_before(values_[i] = first_value + index[places_[i]] * stride);
  } else {
    for (size_t i = 0; i < count; ++i) __builtin_prefetch(index + places_[i]);
    for (size_t i = 0; i < count; ++i)
      __builtin_prefetch((values_[i] = first_value + index[places_[i]] * stride) - kKeyWords);
    for (size_t i = 0; i < count; ++i) {
      found_[i] = key_before(values_[i]);
      __builtin_prefetch(values_[i] + stride - kKeyWords - 1);
    }
  }
  for (size_t i = 0; i < count; ++i) is_miss_[i] = looks_equal(found_[i], keys[i]) ? 0 : 1;
}

// Tries each key's first two places. Returns how many keys were at neither, listed in misses_.
inline size_t CombineTable::find_likely_rows(const Key* keys, size_t count) {
  try_first_places(keys, count);
  const auto* index = index_.as<uint32_t>();
  Word* const first_value = row(0) + kKeyWords;
  const size_t stride = stride_;
  const size_t mask = index_mask_;
  const std::span first_misses(misses_.data(), list_flags(is_miss_.data(), count, 1, misses_.data()));
  for (const uint32_t i : first_misses) {
    __builtin_prefetch((values_[i] = first_value + index[(places_[i] + 1) & mask] * stride) - kKeyWords);
  }
  for (const uint32_t i : first_misses) is_miss_[i] = looks_equal(key_before(values_[i]), keys[i]) ? 0 : 1;
  if (has_long_keys_) {
    for (size_t i = 0; i < count; ++i) {
      const std::string_view bytes = key_before(values_[i]).bytes();
      __builtin_prefetch(bytes.begin());
      __builtin_prefetch(bytes.end());
    }
    for (size_t i = 0; i < count; ++i) is_miss_[i] = is_equal(key_before(values_[i]), keys[i]) ? 0 : 1;
  }
  return list_flags(is_miss_.data(), count, 1, misses_.data());
}

inline CombineTable::Outcome CombineTable::settle_misses(const PairColumns& pairs, size_t count, size_t misses) {
  auto* index = index_.as<uint32_t>();
  Word* const first_value = row(0) + kKeyWords;
  const Key* const keys = pairs.keys.data();
  const Word* const values = pairs.values.data();
  const size_t stride = stride_;
  const size_t mask = index_mask_;
  const size_t words = shape_.words;
  const uint32_t old_rows = size_;
  const uint32_t room = most_rows_ - size_;
  uint32_t added = 0;
  size_t left_out = 0;
  for (const uint32_t i : std::span(misses_.data(), misses)) {
    const Key& key = keys[i];
    // Older rows in the two places that were tried are known not to match; passing them takes no branch.
    size_t place = places_[i];
    place = (place + (index[place] - 1 < old_rows ? 1 : 0)) & mask;
    place = (place + (index[place] - 1 < (has_long_keys_ ? 0 : old_rows) ? 1 : 0)) & mask;
    while (index[place] != 0 && !is_equal(key_before(first_value + index[place] * stride), key))
      place = (place + 1) & mask;
    if (index[place] != 0) {
      values_[i] = first_value + index[place] * stride;
      is_miss_[i] = 0;
    } else if (added == room) {
      left_out_[left_out++] = i;
    } else {
      added_[added++] = i;
      Word* value = values_[i] = first_value + (index[place] = old_rows + added) * stride;
      store(value - kKeyWords, key);
      if (key.is_long()) value[-2] = std::bit_cast<uint64_t>(long_keys_.copy(key.bytes()).data());
      copy_padded({reinterpret_cast<const char*>(values + i * words), words * sizeof(Word)},
                  reinterpret_cast<char*>(value));
      if (shape_.has_list) store(value + words, List{});
    }
  }
  size_ += added;
  if (added + left_out == 0) return {{}, all_pairs(count), {}};
  const size_t combined = list_flags(is_miss_.data(), count, 0, combined_.data());
  return {{added_.data(), added}, {combined_.data(), combined}, {left_out_.data(), left_out}};
}

CombineTable::Outcome CombineTable::add(const PairColumns& pairs, size_t count) {
  make_room(count);
  const size_t misses = on_vector_target([=, this, keys = pairs.keys.data()] { return find_likely_rows(keys, count); });
  const Outcome outcome = on_vector_target([&] { return settle_misses(pairs, count, misses); });
  kernel_.combine(outcome.combined, values_.data(), pairs.values.data());
  return outcome;
}

}  // namespace millrace
