#include "generator/random/weighted_pick.h"

#include <algorithm>
#include <bit>
#include <boost/random/discrete_distribution.hpp>
#include <numeric>

namespace millrace::generator {
namespace {

// A weight leaves half a cell over on average, so under 2% of the picks need the fractions.
constexpr size_t kCellsPerWeight = 32;
constexpr size_t kFewestCells = 1024;
constexpr size_t kMostCells = size_t{1} << 16;

// A UniformRandomBitGenerator that stretches one random word into as many as a distribution asks for.
class WordEngine {
 public:
  using result_type = uint64_t;

  explicit WordEngine(uint64_t word) : stream_(word, 0) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return stream_(drawn_++); }

 private:
  RandomStream stream_;
  uint64_t drawn_ = 0;
};

}  // namespace

// Unlike the standard library's, this distribution gives the same results with every compiler.
struct WeightedPick::Fractions : boost::random::discrete_distribution<uint32_t> {
  using discrete_distribution::discrete_distribution;
};

WeightedPick::WeightedPick(std::vector<double> weights) {
  const size_t size = std::clamp(std::bit_ceil(weights.size() * kCellsPerWeight), kFewestCells, kMostCells);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (size_t i = 0; i < weights.size(); ++i) {
    const double cells = weights[i] / total * static_cast<double>(size);
    const size_t whole = i < kLeftOver ? static_cast<size_t>(cells) : 0;
    cells_.insert(cells_.end(), whole, static_cast<Cell>(i));
    weights[i] = cells - static_cast<double>(whole);
  }
  if (cells_.size() < size) fractions_ = std::make_shared<Fractions>(weights);
  cells_.resize(size, kLeftOver);
}

uint32_t WeightedPick::pick_fraction(uint64_t word) const {
  WordEngine engine(word);
  return (*fractions_)(engine);
}

}  // namespace millrace::generator
