#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/combine/lists.h"
#include "engine/jobs/spec.h"
#include "engine/shuffle/store.h"
#include "millrace/key.h"

// A finished output line in a reduce task's run. A rank goes before the line, and the line starts with its key, so
// rank and key together are one string whose byte order is the output's order.
//   short form   3 bytes: the sizes of the line, the key and the rank; then the rank and the line
//   long form    255, a spare byte, the rank's size; 32 bits each for the sizes of the line and the key, the place of
//                its stored list and that list's number of extents; then the rank, the line and the extents
namespace millrace {

// What lines are sorted by, before their keys.
struct LineOrder {
  uint32_t partitions = 1;
  SortOrder sort = SortOrder::key;

  static constexpr size_t kLongestRank = 3 + 9;

  size_t partition_bytes() const { return (std::bit_width(partitions - 1) + 7) / 8; }

  // As few bytes as will do, so that a sort's first word reaches into the key. May write 8 past the end it returns.
  char* put_rank(char* at, uint32_t partition, int64_t total) const {
    if (partitions > 1) at = put_big_endian(at, partition, partition_bytes());
    if (sort == SortOrder::key) return at;
    const int64_t ascending = sort == SortOrder::total ? ~total : total;
    const auto bytes = (std::bit_width(static_cast<uint64_t>(ascending < 0 ? ~ascending : ascending)) + 7) / 8;
    *at = static_cast<char>(ascending < 0 ? 8 - bytes : 9 + bytes);
    return put_big_endian(at + 1, ascending, bytes);
  }

  // The total back from a rank that has one.
  int64_t total_in(const char* rank) const {
    const auto* at = reinterpret_cast<const uint8_t*>(rank) + partition_bytes();
    const bool negative = *at <= 8;
    uint64_t ascending = negative ? UINT64_MAX : 0;
    for (int i = 1; i <= (negative ? 8 - *at : *at - 9); ++i) ascending = (ascending << 8) | at[i];
    return static_cast<int64_t>(sort == SortOrder::total ? ~ascending : ascending);
  }

 private:
  static char* put_big_endian(char* at, uint64_t number, size_t bytes) {
    store(at, __builtin_bswap64(number << ((64 - 8 * bytes) % 64)));
    return at + bytes;
  }
};

// The order in which --top picks.
inline constexpr LineOrder kLargestFirst{1, SortOrder::total};

// An output line. `stored` holds extents, not aligned, whose bytes belong in the text at `stored_at`.
struct OutputLine {
  std::string_view text;
  size_t key_size = 0;
  size_t stored_at = 0;
  std::string_view stored;

  std::string_view key() const { return {text.data(), key_size}; }
  uint64_t full_size() const {
    uint64_t size = text.size();
    for (size_t at = 0; at < stored.size(); at += sizeof(Extent)) size += load<Extent>(&stored[at]).size;
    return size;
  }
};

struct LineRecord {
  static constexpr uint8_t kLongForm = 255;
  static constexpr size_t kShortHeader = 3;
  static constexpr size_t kLongHeader = kShortHeader + 16;

  std::string_view sort_key;
  OutputLine line;

  const char* end() const { return line.stored.end(); }

  [[gnu::always_inline]] static LineRecord read(const char* at) {
    const auto* sizes = reinterpret_cast<const uint8_t*>(at);
    const size_t rank_size = sizes[2];
    if (sizes[0] != kLongForm) [[likely]] {
      const std::string_view text(at + kShortHeader + rank_size, sizes[0]);
      return {{at + kShortHeader, rank_size + sizes[1]}, {text, sizes[1], 0, {text.end(), 0}}};
    }
    const auto field = [&](size_t index) -> size_t { return load<uint32_t>(at + kShortHeader + 4 * index); };
    const std::string_view text(at + kLongHeader + rank_size, field(0));
    return {{at + kLongHeader, rank_size + field(1)},
            {text, field(1), field(2), {text.end(), field(3) * sizeof(Extent)}}};
  }

  static size_t most_bytes(const OutputLine& line) {
    return kLongHeader + LineOrder::kLongestRank + line.text.size() + line.stored.size();
  }

  // The line's text is padded. Returns the record's end.
  [[gnu::always_inline]] static char* write(char* at, const OutputLine& line, LineOrder order, uint32_t partition,
                                            int64_t total) {
    const bool is_short = line.text.size() < kLongForm && line.stored.empty();
    char* rank = at + (is_short ? kShortHeader : kLongHeader);
    char* text = order.put_rank(rank, partition, total);
    at[0] = static_cast<char>(is_short ? line.text.size() : kLongForm);
    at[1] = static_cast<char>(line.key_size);
    at[2] = static_cast<char>(text - rank);
    char* end = copy_padded(line.text, text);
    if (is_short) [[likely]]
      return end;
    size_t index = 0;
    for (const size_t field : {line.text.size(), line.key_size, line.stored_at, line.stored.size() / sizeof(Extent)}) {
      store<uint32_t>(at + kShortHeader + 4 * index++, field);
    }
    return std::ranges::copy(line.stored, end).out;
  }
};

// Eight bytes of a padded string from `depth` on, zeros past its end, as a number that sorts as they do.
inline uint64_t sort_word(std::string_view bytes, size_t depth) {
  const size_t start = std::min(depth, bytes.size());
  const size_t left = std::min<size_t>(bytes.size() - start, 8);
  // Two shifts, since one of 64 bits is undefined.
  return __builtin_bswap64(load<uint64_t>(bytes.data() + start)) & ~(UINT64_MAX >> (4 * left) >> (4 * left));
}

}  // namespace millrace
