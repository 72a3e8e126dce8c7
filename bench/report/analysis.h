#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/report/results.h"
#include "bench/report/statistics.h"

namespace millrace::bench {

// A setting with its figures, which are 0 unless it is ok.
struct Row {
  const Setting* setting = nullptr;
  std::string label;  // the contender and axes, as far as they tell it from the others
  Times times;
  Times first_times;
  Estimate seconds;
  double cpu_seconds = 0;
  size_t outliers = 0;
  uint64_t workers = 0;  // 0: unknown
  double speedup = 0;    // against the like setting with the fewest workers; 0 if no like one has another number
  double efficiency = 0;

  bool is_ok() const { return setting->status == Status::ok; }
  double per_second(uint64_t amount) const { return is_ok() ? static_cast<double>(amount) / seconds.value : 0; }
};

// The settings that read one input.
struct Group {
  std::string name;  // the workload, and the data axes that vary in it
  DataFacts data;    // all that any of the settings learnt
  std::vector<Row> rows;

  const Setting& front() const { return *rows.front().setting; }
  std::vector<std::string> contenders() const;
  // Of `contender`, or of all. Null if none is ok.
  const Row* fastest(std::string_view contender = {}) const;
};

// The groups point into `results`.
std::vector<Group> analyse(const Results& results);

// What a setting ran with, whether it was asked for or Millrace chose it. Empty if unknown.
std::string axis_value(const Setting& setting, std::string_view axis);
std::string format_axis_value(std::string_view axis, const std::string& value);
Axes without(Axes axes, std::initializer_list<std::string_view> names);

// Millrace against the other contenders on one input, each at its fastest setting.
struct Standing {
  const Group* group;
  const Row* ours;
  const Row* fastest;
  const Row* fastest_first;  // on the first of two runs
  const Row* leanest;
  Estimate speedup;
  double first_speedup;  // 0 without the two-run method
  bool is_main;          // the first of the Millrace contenders on this input
};

std::vector<Standing> standings(const std::vector<Group>& groups);

// Those that the samples do not show to be slower than the group's fastest.
std::vector<const Row*> level_with_fastest(const Group& group);

}  // namespace millrace::bench
