#pragma once

#include <string>
#include <vector>

#include "bench/report/analysis.h"
#include "bench/report/document.h"

namespace millrace::bench {

inline constexpr double kDefaultThreshold = 0.05;

// A setting against its counterpart. The ratio and the change hold only if both are ok.
struct Comparison {
  std::string name;
  const Row* before;
  const Row* after;
  Estimate ratio = {};
  Change change = Change::inconclusive;

  bool is_timed() const { return before->is_ok() && after->is_ok(); }
  bool is_regression() const { return before->is_ok() && (!after->is_ok() || change == Change::slower); }
};

// Each ok setting of the other contenders, against the baseline's fastest with the same axis values.
std::vector<Comparison> compare_with_baseline(const Results& results, const std::vector<Group>& groups);

Table comparison_table(const std::vector<Comparison>& comparisons, const std::string& before, const std::string& after);
std::string comparison_finding(const std::vector<Comparison>& comparisons, double threshold);

// "5%" or "0.05".
double parse_threshold(const std::string& text);

// Prints how two sweeps' settings compare, and returns whether any regressed. Throws if they have none in common.
bool compare_sweeps(const std::string& old_path, const std::string& new_path, double threshold);

}  // namespace millrace::bench
