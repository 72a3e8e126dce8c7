#pragma once

#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

// Times are skewed and their noise grows with them, so all but the median's rank interval works on logarithms.
namespace millrace::bench {

using Times = std::vector<double>;

// The chance that an interval misses, or that any in a family of comparisons does.
inline constexpr double kErrorRate = 0.05;

// With one sample, the interval has no bounds.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = std::numeric_limits<double>::infinity();

  bool is_bounded() const { return high < std::numeric_limits<double>::infinity(); }
};

// 0 of no values.
double median(Times values);
double geometric_mean(const Times& values);

// From six samples on the interval is two of them, picked by rank, which holds for any distribution. Fewer cannot
// reach 95% that way, so they get Student's interval, and at least their own range.
Estimate estimate_median(Times times);

// Those more than 3.5 robust deviations, and more than 2%, from the median of five or more.
size_t count_outliers(const Times& times);

// How many times longer `times` are than `base`, where the two at each position were taken in the same round.
// The interval is wide enough to hold for all of `comparisons` such ratios together.
Estimate paired_ratio(const Times& times, const Times& base, size_t comparisons);

// The same for times from two sweeps. No sample shows how the machine moved between those, so the interval also
// allows for a shift of half the run-to-run spread, and for the known change of pace: `pace` times slower.
Estimate separate_ratio(const Times& times, const Times& base, size_t comparisons, double pace);

enum class Change : unsigned char { faster, slower, same, inconclusive };

// `same` needs the whole interval within the threshold; `faster` and `slower` need all of it beyond.
Change judge(const Estimate& ratio, double threshold);
std::string_view change_name(Change change);

}  // namespace millrace::bench
