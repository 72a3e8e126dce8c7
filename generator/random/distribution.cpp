#include "generator/random/distribution.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/base/error.h"
#include "engine/base/options.h"
#include "engine/base/quantity.h"
#include "generator/random/portable_math.h"

namespace millrace::generator {
namespace {

constexpr double kMostDeviations = 6;
constexpr int kBellBins = 240;
// Ranks up to twice this have a bin each. Later bins are this many times narrower than their first rank.
constexpr uint64_t kZipfFineness = 64;

using Curve = std::function<double(double)>;

// A standard normal variable seen through `value_at`, whose inverse is `deviations_at`.
Distribution bell(Bounds bounds, const Curve& value_at, const Curve& deviations_at) {
  const auto share_below = [&](int64_t edge) {
    return normal_share_below(deviations_at(static_cast<double>(edge) - 0.5));
  };
  const auto nearest = [&](double deviations) {
    return static_cast<int64_t>(std::clamp(std::round(value_at(deviations)), -0x1p62, 0x1p62));
  };
  std::vector<Distribution::Bin> bins;
  std::vector<double> weights;
  int64_t first = std::max(bounds.least, nearest(-kMostDeviations));
  for (int i = 1; i <= kBellBins; ++i) {
    const int64_t end = std::min(bounds.most, nearest(kMostDeviations * (2.0 * i / kBellBins - 1))) + 1;
    if (end <= first) continue;
    bins.push_back({first, static_cast<uint64_t>(end - first)});
    weights.push_back(std::max(0.0, share_below(end) - share_below(first)));
    first = end;
  }
  if (std::accumulate(weights.begin(), weights.end(), 0.0) <= 0) {
    fail("next to no value of this distribution lies between min and max; widen them");
  }
  return {bins, weights};
}

Distribution zipf(uint64_t keys, double exponent) {
  if (exponent <= 0) fail("the S of zipf:S must be above 0");
  std::vector<Distribution::Bin> bins;
  std::vector<double> weights;
  for (uint64_t first = 0; first < keys; first += bins.back().width) {
    const uint64_t width = std::clamp<uint64_t>(first / kZipfFineness, 1, keys - first);
    const double middle_rank = static_cast<double>(first) + static_cast<double>(width + 1) / 2;
    bins.push_back({static_cast<int64_t>(first), width});
    weights.push_back(static_cast<double>(width) * portable_exp(-exponent * portable_log(middle_rank)));
  }
  return {bins, weights};
}

Distribution hot(uint64_t keys, uint64_t hot_keys, double share) {
  if (share < 0 || share > 1) fail("the SHARE of hot:KEYS:SHARE must be from 0 to 1");
  if (hot_keys == 0 || hot_keys > keys) {
    fail("the KEYS of hot:KEYS:SHARE must be from 1 to the number of keys, {}; change it, or raise --keys",
         format_count(keys));
  }
  if (hot_keys == keys) return {{{0, keys}}, {1}};
  return {{{0, hot_keys}, {static_cast<int64_t>(hot_keys), keys - hot_keys}}, {share, 1 - share}};
}

}  // namespace

Distribution::Distribution(std::vector<Bin> bins, const std::vector<double>& weights)
    : bins_(std::move(bins)), pick_(weights) {}

Distribution Distribution::uniform(Bounds bounds) {
  return {{{bounds.least, static_cast<uint64_t>(bounds.most - bounds.least) + 1}}, {1}};
}

Distribution Distribution::normal(Bounds bounds, double mean, double deviation) {
  return bell(bounds, [=](double z) { return mean + z * deviation; }, [=](double x) { return (x - mean) / deviation; });
}

Distribution Distribution::log_normal(Bounds bounds, double median, double sigma) {
  return bell(
      bounds, [=](double z) { return median * portable_exp(z * sigma); },
      [=](double x) { return x > 0 ? (portable_log(x) - portable_log(median)) / sigma : -HUGE_VAL; });
}

Distribution Distribution::skewed(uint64_t keys, std::string_view skew) {
  const std::vector<std::string> parts = split_list(skew, ':');
  if (skew == "uniform") return {{{0, keys}}, {1}};
  if (parts[0] == "zipf" && parts.size() == 2) return zipf(keys, parse_real(parts[1], "the S of zipf:S"));
  if (parts[0] == "hot" && parts.size() == 3) {
    const uint64_t hot_keys = parse_count(parts[1], "the KEYS of hot:KEYS:SHARE");
    return hot(keys, hot_keys, parse_real(parts[2], "the SHARE of hot:KEYS:SHARE"));
  }
  fail("a skew is uniform, zipf:S or hot:KEYS:SHARE, as in zipf:1.1 or hot:10:0.8, not {}", quote(skew));
}

Bounds Distribution::bounds() const {
  return {bins_.front().first, bins_.back().first + static_cast<int64_t>(bins_.back().width - 1)};
}

void Distribution::draw(RandomStream random, std::span<const uint64_t> rows, int64_t* numbers) const {
  const auto inside = [](Bin bin, uint64_t word) { return bin.first + static_cast<int64_t>(scale(word, bin.width)); };
  if (bins_.size() == 1) {
    const Bin only = bins_.front();
    for (const uint64_t row : rows) *numbers++ = inside(only, random(row));
    return;
  }
  const Bin* bins = bins_.data();
  for (const uint64_t row : rows) {
    // The pick goes by the word's top bits. The product brings the others up for the place in the bin.
    const uint64_t word = random(row);
    *numbers++ = inside(bins[pick_(word)], word * 0x9e37'79b9'7f4a'7c15);
  }
}

}  // namespace millrace::generator
