#pragma once

#include <vector>

#include "generator/job.h"

namespace millrace::generator {

inline constexpr size_t kLongestReplacement = 7;

// One way to turn a row into a bad line: the text that each of some columns gets in place of its value.
struct Replacement {
  size_t column;
  PaddedText text;
};
using Damage = std::vector<Replacement>;

// Ways that make a line bad for `job` wherever it falls. Throws if there is none.
std::vector<Damage> list_damages(const Table& table, const Job& job);

}  // namespace millrace::generator
