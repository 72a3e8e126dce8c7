#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "generator/random/stream.h"
#include "generator/random/weighted_pick.h"

namespace millrace::generator {

// Both ends included.
struct Bounds {
  int64_t least = 0;
  int64_t most = 0;
};

// Whole numbers of any shape, as a histogram: a weighted pick of a bin, then an even pick inside it. A curve needs only
// some hundreds of bins, so a draw costs the same for every shape and every range.
class Distribution {
 public:
  struct Bin {
    int64_t first;
    uint64_t width;
  };

  // Some bin has a weight above 0.
  Distribution(std::vector<Bin> bins, const std::vector<double>& weights);

  static Distribution uniform(Bounds bounds);
  // Both are rounded to the nearest whole number, and cut off at the bounds. They throw if that leaves nothing.
  static Distribution normal(Bounds bounds, double mean, double deviation);
  static Distribution log_normal(Bounds bounds, double median, double sigma);
  // Ranks from 0 up to `keys`. `skew` is uniform, zipf:S or hot:KEYS:SHARE.
  static Distribution skewed(uint64_t keys, std::string_view skew);

  Bounds bounds() const;
  bool is_uniform_over(uint64_t count) const { return bins_.size() == 1 && bins_.front().width == count; }
  void draw(RandomStream random, std::span<const uint64_t> rows, int64_t* numbers) const;

 private:
  std::vector<Bin> bins_;  // ascending
  WeightedPick pick_;
};

}  // namespace millrace::generator
