#include "bench/report/statistics.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace millrace::bench {
namespace {

// Times around `median` with 3% of noise.
Times draw(std::mt19937& random, size_t count, double median) {
  std::lognormal_distribution<double> distribution(std::log(median), 0.03);
  Times times(count);
  for (double& time : times) time = distribution(random);
  return times;
}

TEST(Median, TakesItsIntervalFromTheRanksOfTheSignTest) {
  const Estimate ten = estimate_median({10, 9, 8, 7, 6, 5, 4, 3, 2, 1});
  EXPECT_EQ(ten.value, 5.5);
  EXPECT_EQ(ten.low, 2);
  EXPECT_EQ(ten.high, 9);
  EXPECT_EQ(estimate_median({1, 2, 3, 4, 5, 6}).high, 6);
  EXPECT_FALSE(estimate_median({1}).is_bounded());
}

TEST(Median, IsInsideItsIntervalNineteenTimesInTwenty) {
  std::mt19937 random(1);
  for (const size_t count : {2, 3, 5, 6, 9, 30}) {
    int misses = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const Estimate estimate = estimate_median(draw(random, count, 1));
      misses += estimate.low > 1 || estimate.high < 1 ? 1 : 0;
    }
    EXPECT_LT(misses, 130) << count;
    EXPECT_GT(misses, 20) << count;
  }
}

TEST(Outliers, AreFarFromTheRest) {
  EXPECT_EQ(count_outliers({1.0, 1.02, 0.98, 1.01, 1.6}), 1);
  EXPECT_EQ(count_outliers({1, 1, 1, 1, 1.01}), 0);
}

TEST(Ratio, HoldsForAWholeFamilyOfComparisons) {
  std::mt19937 random(2);
  for (const size_t count : {2, 4, 10}) {
    int alarmed_families = 0;
    for (int family = 0; family < 200; ++family) {
      bool alarm = false;
      for (int i = 0; i < 20; ++i) alarm |= paired_ratio(draw(random, count, 1), draw(random, count, 1), 20).low > 1;
      alarmed_families += alarm ? 1 : 0;
    }
    EXPECT_LE(alarmed_families, 12) << count;
  }
}

TEST(Ratio, FindsAFifthMoreTimeDespiteAStrayRun) {
  std::mt19937 random(3);
  Times base = draw(random, 10, 1);
  base[4] = 5;
  const Times slower = draw(random, 10, 1.2);
  EXPECT_EQ(judge(paired_ratio(slower, base, 1), 0.05), Change::slower);
  EXPECT_EQ(judge(separate_ratio(slower, base, 1, 1), 0.05), Change::slower);
  EXPECT_EQ(judge(paired_ratio(base, slower, 1), 0.05), Change::faster);
  EXPECT_EQ(judge(paired_ratio({2}, {1}, 1), 0.05), Change::inconclusive);
}

TEST(Ratio, OfTwoSweepsAllowsForDrift) {
  std::mt19937 random(4);
  const Times base = draw(random, 1000, 1);
  EXPECT_EQ(judge(separate_ratio(draw(random, 1000, 1), base, 1, 1), 0.05), Change::same);
  EXPECT_LT(separate_ratio(draw(random, 1000, 1.02), base, 1, 1).low, 1);
  EXPECT_EQ(judge(separate_ratio(draw(random, 1000, 1.2), base, 1, 1.2), 0.05), Change::inconclusive);
}

}  // namespace
}  // namespace millrace::bench
