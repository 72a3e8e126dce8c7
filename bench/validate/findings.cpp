#include "bench/validate/findings.h"

#include <algorithm>
#include <numeric>

namespace millrace::validation {

void Findings::add(const Finding& finding) {
  ++counts_.at(static_cast<size_t>(finding.fault));
  keep(finding);
}

void Findings::keep(const Finding& finding) {
  std::vector<Finding>& kept = kept_.at(static_cast<size_t>(finding.fault));
  if (kept.size() == kMostListed) {
    if (kept.back().order() < finding.order()) return;
    kept.pop_back();
  }
  kept.insert(std::ranges::upper_bound(kept, finding.order(), {}, &Finding::order), finding);
}

void Findings::merge(const Findings& other, uint64_t most) {
  for (size_t kind = 0; kind < kFaultKinds; ++kind) {
    counts_[kind] += std::min(other.counts_[kind], most);
    for (size_t rank = 0; rank < std::min(other.kept_[kind].size(), most); ++rank) keep(other.kept_[kind][rank]);
  }
}

uint64_t Findings::total() const { return std::reduce(counts_.begin(), counts_.end()); }

std::vector<Finding> Findings::first(size_t room) const {
  std::vector<Finding> chosen;
  for (size_t rank = 0; rank < room; ++rank) {
    for (const std::vector<Finding>& kept : kept_) {
      if (rank < kept.size() && chosen.size() < room) chosen.push_back(kept[rank]);
    }
  }
  std::ranges::stable_sort(chosen, {}, &Finding::fault);
  return chosen;
}

}  // namespace millrace::validation
