#include "generator/random/distribution.h"

#include <cmath>
#include <map>
#include <numeric>

#include "generator/random/portable_math.h"
#include "tests/generator/support.h"

namespace millrace::testing {
namespace {

using generator::Distribution;

constexpr size_t kDraws = 200'000;

std::vector<int64_t> draws(const Distribution& distribution, uint64_t stream = 1) {
  std::vector<uint64_t> rows(kDraws);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<int64_t> numbers(kDraws);
  distribution.draw({1, stream}, rows, numbers.data());
  return numbers;
}

double share_below(const std::vector<int64_t>& numbers, double limit) {
  size_t count = 0;
  for (const int64_t number : numbers) count += static_cast<double>(number) < limit ? 1 : 0;
  return static_cast<double>(count) / kDraws;
}

// Within four and a half standard errors.
void expect_share(double found, double expected, double trials = kDraws) {
  EXPECT_NEAR(found, expected, 4.5 * std::sqrt(expected * (1 - expected) / trials));
}

double normal_below(double z) { return std::erfc(-z / std::sqrt(2)) / 2; }

TEST(PortableMath, AgreesWithTheCLibrary) {
  for (int i = -60; i <= 60; ++i) {
    const double x = i * 0.71;
    EXPECT_NEAR(generator::portable_exp(x) / std::exp(x), 1, 1e-13);
    EXPECT_NEAR(generator::portable_log(std::exp(x)), x, 1e-13);
    EXPECT_NEAR(generator::normal_share_below(x / 7), normal_below(x / 7), 1e-13);
  }
}

// Light weights get no cell of the table, nor do heavy ones whose index is too large for a cell.
TEST(WeightedPick, KeepsOddsThatItsTableCannotHold) {
  constexpr size_t kLight = 100'000;
  std::vector<double> weights(kLight, 1);
  weights.front() = kLight;
  weights.insert(weights.end(), {0, 2 * kLight});
  const generator::WeightedPick pick(weights);
  const generator::RandomStream random(1, 1);
  std::vector<int64_t> picks(kDraws);
  for (size_t row = 0; row < kDraws; ++row) picks[row] = pick(random(row));
  expect_share(share_below(picks, 1), 0.25);
  expect_share(share_below(picks, kLight / 2.0), 0.375);
  expect_share(share_below(picks, kLight), 0.5);
  EXPECT_EQ(std::ranges::count(picks, kLight), 0);
}

TEST(Zipf, HasItsSlope) {
  constexpr int kKeys = 100'000;
  for (const double exponent : {0.5, 1.0, 1.5}) {
    const auto ranks = draws(Distribution::skewed(kKeys, "zipf:" + std::to_string(exponent)));
    std::vector<double> weight_below{0};
    for (int rank = 1; rank <= kKeys; ++rank) weight_below.push_back(weight_below.back() + std::pow(rank, -exponent));
    for (const int rank : {1, 2, 10, 100, 1000, 10'000, 90'000}) {
      expect_share(share_below(ranks, rank), weight_below[rank] / weight_below.back());
    }
    // A decade of ranks has 10^(1 - exponent) times the rows of the one before.
    const double later = share_below(ranks, 10'000) - share_below(ranks, 1000);
    const double earlier = share_below(ranks, 1000) - share_below(ranks, 100);
    EXPECT_NEAR(1 - std::log10(later / earlier), exponent, 0.03);
    EXPECT_LT(std::ranges::max(ranks), kKeys);
  }
}

TEST(Zipf, TakesExtremes) {
  EXPECT_EQ(std::ranges::max(draws(Distribution::skewed(1000, "zipf:5000"))), 0);
  expect_share(share_below(draws(Distribution::skewed(uint64_t{1} << 60, "zipf:1e-9")), 0x1p59), 0.5);
}

TEST(Hot, KeysGetTheirShareEvenly) {
  const auto ranks = draws(Distribution::skewed(1010, "hot:10:80%"));
  expect_share(share_below(ranks, 1), 0.08);
  expect_share(share_below(ranks, 10), 0.8);
  expect_share(share_below(ranks, 510), 0.9);
  EXPECT_EQ(std::ranges::max(ranks), 1009);
}

TEST(Normal, IsRoundedToTheNearestWholeNumber) {
  for (const double deviation : {0.7, 30.0, 1e9}) {
    const auto numbers = draws(Distribution::normal({-1'000'000'000'000, 1'000'000'000'000}, -10.2, deviation));
    for (const double z : {-2.5, -1.0, 0.0, 0.3, 2.0}) {
      const double edge = std::floor(-10.2 + z * deviation) + 0.5;
      expect_share(share_below(numbers, edge), normal_below((edge + 10.2) / deviation));
    }
  }
}

TEST(Normal, IsCutOffAtItsBoundsWithoutAHeap) {
  const auto numbers = draws(Distribution::normal({0, 1000}, -0.5, 100));
  EXPECT_EQ(std::ranges::min(numbers), 0);
  expect_share(share_below(numbers, 99.5), 2 * normal_below(1) - 1);
}

TEST(LogNormal, HasItsMedianAndTail) {
  const auto numbers = draws(Distribution::log_normal({0, 1'000'000'000}, 400, 1.6));
  for (const double z : {-3.0, -1.0, 0.0, 1.0, 3.0}) {
    const double edge = std::floor(400 * std::exp(1.6 * z)) + 0.5;
    expect_share(share_below(numbers, edge), normal_below(std::log(edge / 400) / 1.6));
  }
}

TEST(Streams, AreIndependentOfEachOtherAndOfTheRowBefore) {
  const auto first = draws(Distribution::uniform({0, 3}), 1);
  const auto second = draws(Distribution::uniform({0, 3}), 2);
  std::array<double, 64> shares{};
  for (size_t i = 1; i < kDraws; ++i) shares.at(first[i] * 16 + first[i - 1] * 4 + second[i]) += 1.0 / kDraws;
  for (const double share : shares) expect_share(share, 1.0 / 64);
}

TEST(Choice, FollowsItsWeights) {
  const Strings values =
      column_values("type = 'choice', values = ['a', 'b', 7], weights = [1, 0.5, 8.5]", "--rows 40k");
  expect_share(std::ranges::count(values, "a") / 40e3, 0.1, 40e3);
  expect_share(std::ranges::count(values, "b") / 40e3, 0.05, 40e3);
  expect_share(std::ranges::count(values, "7") / 40e3, 0.85, 40e3);
}

TEST(Call, GivesEachServiceNumberATenth) {
  std::map<std::string, double> shares;
  for (const std::string& line : generated("call", "--rows 50k").lines()) {
    const std::string callee = line.substr(10);
    shares[callee.size() == 9 ? "random" : callee] += 1 / 50e3;
  }
  for (const char* callee : {"10086", "110", "120", "119", "114", "17951", "10010", "13323567897"}) {
    expect_share(shares[callee], 0.1, 50e3);
  }
  expect_share(shares["random"], 0.2, 50e3);
  EXPECT_EQ(shares.size(), 9U);
}

}  // namespace
}  // namespace millrace::testing
