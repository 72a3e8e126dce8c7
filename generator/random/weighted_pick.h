#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "generator/random/stream.h"

namespace millrace::generator {

// Picks an index by weight, in constant time.
//
// Each index gets as many whole cells of a table as its weight fills, so most picks are one lookup. The cells left
// over stand for all the fractions together, and Boost's alias table chooses among those. The odds are therefore not
// rounded to the table's size. Boost alone would halve the generator's speed, with a division and a branch for each
// pick.
class WeightedPick {
 public:
  // The weights are not negative, and their sum is above 0.
  explicit WeightedPick(std::vector<double> weights);

  // Goes by the word's top bits.
  uint32_t operator()(uint64_t word) const {
    const Cell cell = cells_[scale(word, cells_.size())];
    if (cell == kLeftOver) [[unlikely]]
      return pick_fraction(word);
    return cell;
  }

 private:
  using Cell = uint16_t;
  static constexpr Cell kLeftOver = UINT16_MAX;
  struct Fractions;

  [[gnu::pure]] uint32_t pick_fraction(uint64_t word) const;

  std::vector<Cell> cells_;
  std::shared_ptr<const Fractions> fractions_;  // null if no cell is left over
};

}  // namespace millrace::generator
