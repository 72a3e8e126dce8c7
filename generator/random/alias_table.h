#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "generator/random/stream.h"

namespace millrace::generator {

// Walker's alias method: a weighted pick in constant time, with no branch to mispredict.
struct AliasSlot {
  uint64_t threshold;
  std::array<uint32_t, 2> picks;  // at or above the threshold, and below it
};

// The weights are not negative, and their sum is above 0.
std::vector<AliasSlot> make_alias_table(std::vector<double> weights);

inline uint32_t pick(std::span<const AliasSlot> table, uint64_t word) {
  const AliasSlot& slot = table[scale(word, table.size())];
  return slot.picks[word * table.size() < slot.threshold ? 1 : 0];
}

}  // namespace millrace::generator
