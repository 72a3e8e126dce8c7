#include "bench/report/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace millrace::bench {
namespace {

// A mean that a few disturbed runs cannot drag (Tukey and McLaughlin's trimmed mean), and how sure it is.
struct Centre {
  double mean;
  double variance;  // of the mean
  double freedom;
};

Times logarithms(Times values) {
  for (double& value : values) value = std::log(value);
  return values;
}

template <typename Iterator>
double mean_of(Iterator begin, Iterator end) {
  return std::accumulate(begin, end, 0.0) / static_cast<double>(end - begin);
}

Centre centre_of(Times values) {
  std::ranges::sort(values);
  // Trimming fewer than eight would leave too little to judge by.
  const auto cut = static_cast<ptrdiff_t>(values.size() < 8 ? 0 : values.size() / 5);
  const auto first = values.begin() + cut;
  const auto last = values.end() - cut;
  std::fill(values.begin(), first, *first);
  std::fill(last, values.end(), *(last - 1));
  const double clamped_mean = mean_of(values.begin(), values.end());
  double squares = 0;
  for (const double value : values) squares += (value - clamped_mean) * (value - clamped_mean);
  const auto kept = static_cast<double>(last - first);
  return {mean_of(first, last), kept > 1 ? squares / (kept * (kept - 1)) : 0, kept - 1};
}

// Bonferroni's rule: each comparison gets an equal share of the error rate.
Estimate interval_of(const Centre& centre, size_t comparisons) {
  if (centre.freedom < 1) return {std::exp(centre.mean)};
  const double tail = kErrorRate / 2 / static_cast<double>(comparisons);
  const double reach = quantile(boost::math::students_t(centre.freedom), 1 - tail) * std::sqrt(centre.variance);
  return {std::exp(centre.mean), std::exp(centre.mean - reach), std::exp(centre.mean + reach)};
}

// How many of `count` sorted samples lie outside the median's interval at each end; -1 if there are too few for one.
ptrdiff_t ranks_outside(size_t count) {
  const auto n = static_cast<double>(count);
  double tail = 0;
  double log_chance = -n * std::log(2);  // that exactly `below` samples are under the true median
  for (ptrdiff_t below = 0;; ++below) {
    tail += std::exp(log_chance);
    if (tail > kErrorRate / 2) return below - 1;
    log_chance += std::log((n - static_cast<double>(below)) / static_cast<double>(below + 1));
  }
}

}  // namespace

double median(Times values) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double geometric_mean(const Times& values) {
  const Times logs = logarithms(values);
  return std::exp(mean_of(logs.begin(), logs.end()));
}

Estimate estimate_median(Times times) {
  std::ranges::sort(times);
  const double middle = median(times);
  if (times.size() < 2) return {middle};
  if (const ptrdiff_t outside = ranks_outside(times.size()); outside >= 0) {
    return {middle, times.begin()[outside], times.rbegin()[outside]};
  }
  const Estimate student = interval_of(centre_of(logarithms(times)), 1);
  return {middle, std::min(student.low, times.front()), std::max(student.high, times.back())};
}

size_t count_outliers(const Times& times) {
  if (times.size() < 5) return 0;
  Times distances = logarithms(times);
  const double middle = median(distances);
  for (double& distance : distances) distance = std::abs(distance - middle);
  constexpr double kDeviationsPerMedianDistance = 1.4826;
  const double fence = std::max(3.5 * kDeviationsPerMedianDistance * median(distances), 0.02);
  return std::ranges::count_if(distances, [&](double distance) { return distance > fence; });
}

Estimate paired_ratio(const Times& times, const Times& base, size_t comparisons) {
  Times ratios;
  for (size_t i = 0; i < std::min(times.size(), base.size()); ++i) ratios.push_back(times[i] / base[i]);
  return interval_of(centre_of(logarithms(ratios)), comparisons);
}

Estimate separate_ratio(const Times& times, const Times& base, size_t comparisons, double pace) {
  const Centre a = centre_of(logarithms(times));
  const Centre b = centre_of(logarithms(base));
  if (std::min(a.freedom, b.freedom) < 1) return {std::exp(a.mean - b.mean)};
  // The variance of one run is the mean's times the samples in it. The shift has a quarter of that, half from each
  // side.
  const double from_a = a.variance * (1 + (a.freedom + 1) / 8);
  const double from_b = b.variance * (1 + (b.freedom + 1) / 8);
  const double variance = from_a + from_b;
  const double welch =
      variance > 0 ? variance * variance / (from_a * from_a / a.freedom + from_b * from_b / b.freedom) : 1;
  Estimate ratio = interval_of({a.mean - b.mean, variance, std::max(welch, 1.0)}, comparisons);
  (pace > 1 ? ratio.low : ratio.high) /= pace;
  return ratio;
}

Change judge(const Estimate& ratio, double threshold) {
  const double limit = 1 + threshold;
  if (ratio.low > limit) return Change::slower;
  if (ratio.high < 1 / limit) return Change::faster;
  return ratio.low >= 1 / limit && ratio.high <= limit ? Change::same : Change::inconclusive;
}

std::string_view change_name(Change change) {
  constexpr std::array<std::string_view, 4> kNames{"faster", "slower", "same", "inconclusive"};
  return kNames.at(static_cast<size_t>(change));
}

}  // namespace millrace::bench
