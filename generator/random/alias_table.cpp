#include "generator/random/alias_table.h"

#include <numeric>

namespace millrace::generator {

std::vector<AliasSlot> make_alias_table(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<AliasSlot> table;
  std::vector<uint32_t> light;
  std::vector<uint32_t> heavy;
  for (uint32_t i = 0; i < weights.size(); ++i) {
    weights[i] = weights[i] / total * static_cast<double>(weights.size());
    (weights[i] < 1 ? light : heavy).push_back(i);
    table.push_back({0, {i, i}});
  }
  while (!light.empty() && !heavy.empty()) {
    const uint32_t taker = light.back();
    const uint32_t giver = heavy.back();
    light.pop_back();
    table[taker] = {as_fraction(weights[taker]), {giver, taker}};
    weights[giver] -= 1 - weights[taker];
    if (weights[giver] < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
  return table;
}

}  // namespace millrace::generator
