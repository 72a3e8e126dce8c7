#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/combine/lists.h"
#include "engine/shuffle/runs.h"
#include "millrace/kernel.h"

// A pair in a map task's run. Small, since memory touched is time:
//   1 byte      the key's length, plus 16 if it starts with eight digits; or 255 for a long key
//   1/2 byte    for each word of the value: how many of its low bytes follow
//   key         its bytes, those eight digits in four; for a long key, Key::tail first
//   value       the words' low bytes
//   list        if the job has one: 1 byte of length, then the text; or 255, two 32-bit counts, that many extents,
//               and that much text
namespace millrace {

// A batch of pairs in columns. `values` has ValueShape::words for each.
struct PairColumns {
  explicit PairColumns(size_t words);

  std::vector<Key> keys;
  std::vector<Word> values;
  std::vector<std::string_view> texts;
};

class PairWriter {
 public:
  PairWriter(ValueShape shape, size_t buckets, RunWriter& runs);

  // The picked pairs as the mapper made them.
  void write_pairs(std::span<const uint32_t> picks, const PairColumns& pairs);
  // Rows of a combine table.
  void write_groups(const GroupBatch& groups, Lists& lists);

 private:
  ValueShape shape_;
  size_t buckets_;
  RunWriter& runs_;
};

// Moves a batch of pairs from the front of `segment` into `pairs`, and returns how many. Long keys point into the
// segment, and so do the texts, which are lists still encoded. What one call consumes is a segment in its own right.
size_t read_pairs(std::string_view& segment, const ValueShape& shape, PairColumns& pairs,
                  size_t most = PairSink::kCapacity);

// The parts of an encoded list. `extents` is not aligned.
struct EncodedList {
  static constexpr uint8_t kLongForm = 255;
  static constexpr size_t kLongHeader = 9;

  std::string_view extents;
  std::string_view text;

  static EncodedList read(const char* at) {
    if (static_cast<uint8_t>(*at) != kLongForm) return {{}, {at + 1, static_cast<uint8_t>(*at)}};
    const std::string_view extents(at + kLongHeader, load<uint32_t>(at + 1) * sizeof(Extent));
    return {extents, {extents.end(), load<uint32_t>(at + 5)}};
  }
};

}  // namespace millrace
