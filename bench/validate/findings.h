#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "bench/validate/output.h"
#include "bench/validate/verdict.h"

namespace millrace::validation {

// A fault in a line, kept as places: only the few that get listed are ever put into words.
struct Finding {
  Fault fault;
  std::optional<Place> found = {};     // in the output
  std::optional<Place> expected = {};  // in the right answer
  Place earlier = {};                  // repeated: the key's first line. unsorted: the line before
  uint64_t number = 0;                 // repeated: how many lines. misplaced: the right part

  Place order() const { return found ? *found : expected.value_or(Place{}); }
};

// Counts all findings and keeps the earliest of each kind, in whatever order they come.
class Findings {
 public:
  void add(const Finding& finding);
  // Takes up to `most` of each kind.
  void merge(const Findings& other, uint64_t most = UINT64_MAX);

  const std::array<uint64_t, kFaultKinds>& counts() const { return counts_; }
  uint64_t count(Fault fault) const { return counts_.at(static_cast<size_t>(fault)); }
  uint64_t total() const;
  // At most `room`, shared among the kinds so that a flood of one hides no other.
  std::vector<Finding> first(size_t room) const;

 private:
  void keep(const Finding& finding);

  std::array<uint64_t, kFaultKinds> counts_{};
  std::array<std::vector<Finding>, kFaultKinds> kept_;
};

}  // namespace millrace::validation
