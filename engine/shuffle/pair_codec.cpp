#include "engine/shuffle/pair_codec.h"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/base/vector_target.h"
#include "engine/combine/key_hash.h"

namespace millrace {
namespace {

constexpr uint8_t kLongKey = 255;
constexpr uint8_t kPackedDigits = 16;
constexpr uint64_t kZeroDigits = 0x3030303030303030;
constexpr uint64_t kLowNibbles = 0x0f0f0f0f0f0f0f0f;

constexpr std::array<Word, 16> kLowBytes = [] {
  std::array<Word, 16> masks{};
  for (size_t bytes = 1; bytes < masks.size(); ++bytes) masks[bytes] = (masks[bytes - 1] << 8) | 0xff;
  return masks;
}();

// Gives `body` the usual widths as constants, so that its loops over words unroll.
template <typename Body>
auto with_width(size_t words, Body body) {
  const auto run = [&](auto width) { return on_vector_target([=] { return body(width); }); };
  if (words == 1) return run(std::integral_constant<size_t, 1>());
  if (words == 2) return run(std::integral_constant<size_t, 2>());
  if (words == 4) return run(std::integral_constant<size_t, 4>());
  return run(words);
}

size_t most_bytes(const Key& key, size_t words) {
  return 2 + sizeof(Key) + (key.is_long() ? key.size() : 0) + 9 * words;
}

[[gnu::always_inline]] inline char* put_pair(char* at, const Key key, const Word* value, auto words) {
  char* sizes = at + 1;
  char* body = sizes + (words + 1) / 2;
  if (key.is_long()) [[unlikely]] {
    *at = static_cast<char>(kLongKey);
    store(body, key.tail);
    body = std::copy_n(std::bit_cast<const char*>(key.head), key.size(), body + sizeof key.tail);
  } else {
    const uint64_t digits = key.head ^ kZeroDigits;
    const size_t packs = (digits & ~kLowNibbles) == 0 ? 1 : 0;
    *at = static_cast<char>(key.size() + packs * kPackedDigits);
    store(body, packs != 0 ? digits | (digits >> 28) : key.head);
    body -= 4 * packs;
    store(body + sizeof key.head, key.tail);
    body += key.size();
  }
  unsigned size_pair = 0;
  for (size_t i = 0; i < words; ++i) {
    const Word word = value[i];
    const unsigned bytes = (71 - std::countl_zero(word)) / 8;
    store(body, word);
    body += bytes;
    size_pair = i % 2 == 0 ? bytes : size_pair | (bytes << 4);
    if (i % 2 == 1 || i + 1 == words) sizes[i / 2] = static_cast<char>(size_pair);
  }
  return body;
}

// `spare` is room at the end of the text, for the caller to fill.
inline char* put_list(char* at, std::span<const Extent> extents, std::string_view text, size_t spare) {
  const size_t size = text.size() + spare;
  if (extents.empty() && size < EncodedList::kLongForm) {
    *at++ = static_cast<char>(size);
  } else {
    *at = static_cast<char>(EncodedList::kLongForm);
    store<uint32_t>(at + 1, extents.size());
    store<uint32_t>(at + 5, size);
    at =
        std::copy_n(reinterpret_cast<const char*>(extents.data()), extents.size_bytes(), at + EncodedList::kLongHeader);
  }
  return copy_padded(text, at);
}

}  // namespace

PairColumns::PairColumns(size_t words)
    : keys(PairSink::kCapacity), values(PairSink::kCapacity * words + kPadding), texts(PairSink::kCapacity) {}

PairWriter::PairWriter(ValueShape shape, size_t buckets, RunWriter& runs)
    : shape_(shape), buckets_(buckets), runs_(runs) {}

void PairWriter::write_pairs(std::span<const uint32_t> picks, const PairColumns& pairs) {
  with_width(shape_.words, [&](auto words) {
    // Copies, because a store of bytes might otherwise have changed any of them.
    const Key* keys = pairs.keys.data();
    const Word* values = pairs.values.data();
    const ValueShape shape = shape_;
    const size_t bucket_count = buckets_;
    RunWriter& runs = runs_;
    std::array<uint32_t, PairSink::kCapacity> buckets;
    for (size_t i = 0, end = picks.empty() ? 0 : picks.back() + 1; i < end; ++i)
      buckets[i] = bucket_of(hash_of(keys[i]), bucket_count);
    if (!shape.has_list) {
      for (const uint32_t i : picks) {
        const size_t bucket = buckets[i];
        runs.commit(bucket,
                    put_pair(runs.reserve(bucket, most_bytes(keys[i], words)), keys[i], values + i * words, words));
      }
      return;
    }
    for (const uint32_t i : picks) {
      const std::string_view text = pairs.texts[i];
      char* at = runs.reserve(buckets[i], most_bytes(keys[i], words) + EncodedList::kLongHeader + text.size() + 1);
      at = put_list(put_pair(at, keys[i], values + i * words, words), {}, text, shape.list_terminator ? 1 : 0);
      if (shape.list_terminator) *at++ = *shape.list_terminator;
      runs.commit(buckets[i], at);
    }
  });
}

void PairWriter::write_groups(const GroupBatch& groups, Lists& lists) {
  with_width(shape_.words, [&](auto words) {
    for (size_t i = 0; i < groups.size; ++i) {
      const Key key = groups.key(i);
      const size_t bucket = bucket_of(hash_of(key), buckets_);
      if (!shape_.has_list) {
        runs_.commit(bucket, put_pair(runs_.reserve(bucket, most_bytes(key, words)), key, groups.value(i), words));
        continue;
      }
      List& list = list_after(groups.value(i), words);
      lists.store_long_tail(list);
      const size_t list_bytes = EncodedList::kLongHeader + list.stored().size_bytes() + list.size;
      char* at = put_pair(runs_.reserve(bucket, most_bytes(key, words) + list_bytes), key, groups.value(i), words);
      runs_.commit(bucket, put_list(at, list.stored(), list.tail(), 0));
    }
  });
}

size_t read_pairs(std::string_view& segment, const ValueShape& shape, PairColumns& pairs, size_t most) {
  return with_width(shape.words, [&](auto words) {
    const char* at = segment.begin();
    const char* const end = segment.end();
    const bool has_list = shape.has_list;
    Key* keys = pairs.keys.data();
    Word* values = pairs.values.data();
    size_t row = 0;
    for (; at < end && row < most; ++row) {
      __builtin_prefetch(at + 1024);
      const auto* header = reinterpret_cast<const uint8_t*>(at);
      at += 1 + (words + 1) / 2;
      if (header[0] != kLongKey) [[likely]] {
        const size_t size = header[0] % kPackedDigits;
        const size_t packs = header[0] / kPackedDigits;
        const uint64_t packed = load<uint32_t>(at);
        const uint64_t head = load<uint64_t>(at) & kLowBytes[size];
        const uint64_t tail = load<uint64_t>(at + 8 - 4 * packs) & kLowBytes[size - std::min<size_t>(size, 8)];
        keys[row] = {packs != 0 ? ((packed | (packed << 28)) & kLowNibbles) | kZeroDigits : head, tail | (size << 56)};
        at += size - 4 * packs;
      } else {
        keys[row] = {std::bit_cast<uint64_t>(at + sizeof(uint64_t)), load<uint64_t>(at)};
        at = keys[row].bytes().end();
      }
      for (size_t i = 0; i < words; ++i) {
        const size_t bytes = (header[1 + i / 2] >> (4 * (i % 2))) & 15;
        values[row * words + i] = load<Word>(at) & kLowBytes[bytes];
        at += bytes;
      }
      if (has_list) {
        const char* list_end = EncodedList::read(at).text.end();
        pairs.texts[row] = {at, list_end};
        at = list_end;
      }
    }
    segment = {at, end};
    return row;
  });
}

}  // namespace millrace
