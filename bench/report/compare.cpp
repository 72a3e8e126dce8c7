#include "bench/report/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/report/report.h"
#include "engine/base/error.h"
#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

bool agree(const Axes& some, const Axes& others) {
  return std::ranges::all_of(
      some, [&](const auto& axis) { return !others.contains(axis.first) || others.at(axis.first) == axis.second; });
}

// An axis that only one sweep names still matches if the other ran with that value by default.
bool ran_alike(const Setting& a, const Setting& b) {
  return a.contender == b.contender && std::ranges::all_of(kRunAxes, [&](std::string_view axis) {
           if (!a.axes.contains(axis) && !b.axes.contains(axis)) return true;
           const auto value = [&](const Setting& setting) {
             const std::string used = axis_value(setting, axis);
             return used.empty() && axis == "combiner" ? "on" : used;
           };
           return value(a) == value(b);
         });
}

// Workloads with one input each are matched even if its size has changed: the reader is told.
bool read_alike(const Group& a, const Group& b) {
  const std::string& workload = a.front().workload;
  return workload == b.front().workload &&
         (a.front().data_axes == b.front().data_axes || (a.name == workload && b.name == workload));
}

size_t count_timed(const std::vector<Comparison>& comparisons) {
  return std::ranges::count_if(comparisons, &Comparison::is_timed);
}

std::vector<Comparison> match(const std::vector<Group>& before, const std::vector<Group>& after) {
  std::vector<Comparison> matches;
  for (const Group& group : after) {
    const auto old_group = std::ranges::find_if(before, [&](const Group& other) { return read_alike(other, group); });
    if (old_group == before.end()) continue;
    for (const Row& row : group.rows) {
      const auto old_row = std::ranges::find_if(
          old_group->rows, [&](const Row& other) { return ran_alike(*other.setting, *row.setting); });
      if (old_row != old_group->rows.end()) matches.push_back({group.name + ": " + row.label, &*old_row, &row});
    }
  }
  return matches;
}

std::vector<std::string> cautions(const Results& before, const Results& after, const std::vector<Comparison>& matches,
                                  double pace) {
  std::vector<std::string> lines;
  if (before.machine != after.machine) {
    lines.push_back(
        fmt::format("The machines differ: old {}; new {}.", describe(before.machine), describe(after.machine)));
  }
  std::set<std::string> changed;
  for (const Comparison& pair : matches) {
    const DataFacts& a = pair.before->setting->data;
    const DataFacts& b = pair.after->setting->data;
    if (a.checksum != b.checksum && !a.checksum.empty() && !b.checksum.empty()) {
      changed.insert(fmt::format("The datasets differ: old {} ({}); new {} ({}).", a.description, format_size(a.bytes),
                                 b.description, format_size(b.bytes)));
    }
  }
  lines.insert(lines.end(), changed.begin(), changed.end());
  if (before.two_run != after.two_run || before.cold_cache != after.cold_cache) {
    lines.emplace_back("The methods differ: see --two-run and --cache.");
  }
  if (std::abs(pace - 1) > 0.03) {
    lines.push_back(fmt::format("Fixed work took {} as long during the new sweep; the intervals allow for that.",
                                format_ratio(pace)));
  }
  const auto unmatched = [&](const Results& results) {
    return results.settings.size() - std::min(matches.size(), results.settings.size());
  };
  if (unmatched(before) + unmatched(after) > 0) {
    lines.push_back(fmt::format("Not compared: {} only in the old sweep, {} only in the new.",
                                counted(unmatched(before), "setting"), unmatched(after)));
  }
  if (!before.finished || !after.finished) lines.emplace_back("A sweep was stopped early; --resume completes it.");
  return lines;
}

std::string outcome(const Row& row) {
  return row.is_ok() ? format_seconds(row.seconds.value) : std::string(status_name(row.setting->status));
}

}  // namespace

std::vector<Comparison> compare_with_baseline(const Results& results, const std::vector<Group>& groups) {
  std::vector<Comparison> pairs;
  for (const Group& group : groups) {
    for (const Row& row : group.rows) {
      if (!row.is_ok() || row.setting->contender == results.baseline) continue;
      const Row* base = nullptr;
      for (const Row& other : group.rows) {
        if (other.is_ok() && other.setting->contender == results.baseline &&
            agree(other.setting->axes, row.setting->axes) &&
            (base == nullptr || other.seconds.value < base->seconds.value)) {
          base = &other;
        }
      }
      if (base != nullptr) pairs.push_back({group.name + ": " + row.label, base, &row});
    }
  }
  for (Comparison& pair : pairs) {
    pair.ratio = paired_ratio(pair.after->times, pair.before->times, pairs.size());
    pair.change = judge(pair.ratio, results.threshold);
  }
  return pairs;
}

Table comparison_table(const std::vector<Comparison>& comparisons, const std::string& before,
                       const std::string& after) {
  Table table{fmt::format("Time of {} over time of {}", after, before),
              {{"setting"}, {before, true}, {after, true}, {"ratio", true}, {"interval", true}, {"verdict"}},
              {}};
  for (const Comparison& pair : comparisons) {
    const std::string_view verdict = pair.is_timed()        ? change_name(pair.change)
                                     : pair.is_regression() ? "no longer ok"
                                                            : "not timed";
    table.rows.push_back({pair.name, outcome(*pair.before), outcome(*pair.after), format_ratio(pair.ratio.value),
                          format_interval(pair.ratio, format_ratio), std::string(verdict)});
  }
  return table;
}

std::string comparison_finding(const std::vector<Comparison>& comparisons, double threshold) {
  std::vector<std::string> parts;
  for (const Change change : {Change::slower, Change::faster, Change::same, Change::inconclusive}) {
    const auto count = std::ranges::count_if(
        comparisons, [&](const Comparison& pair) { return pair.is_timed() && pair.change == change; });
    if (count > 0) parts.push_back(fmt::format("{} {}", count, change_name(change)));
  }
  if (const size_t untimed = comparisons.size() - count_timed(comparisons)) {
    parts.push_back(fmt::format("{} without a time", untimed));
  }
  return fmt::format(
      "{} at a threshold of {:g}%: {}.",
      std::ranges::any_of(comparisons, &Comparison::is_regression) ? "Regression" : "No regression shown",
      threshold * 100, fmt::join(parts, ", "));
}

double parse_threshold(const std::string& text) {
  const double threshold = parse_real(text, "--threshold");
  // A bare 5 would allow a sixfold slowdown, which nobody means.
  if (threshold < 0 || (threshold >= 1 && !text.ends_with('%'))) {
    fail("--threshold takes a percentage such as 5% or a share below 1 such as 0.05, not {}", quote(text));
  }
  return threshold;
}

bool compare_sweeps(const std::string& old_path, const std::string& new_path, double threshold) {
  const Results before = load_results(old_path);
  const Results after = load_results(new_path);
  const std::vector<Group> old_groups = analyse(before);
  const std::vector<Group> new_groups = analyse(after);
  std::vector<Comparison> matches = match(old_groups, new_groups);
  if (matches.empty()) {
    fail("no settings match between {} and {}; sweep the same workloads, contenders and axes in both", escape(old_path),
         escape(new_path));
  }
  const double old_pace = median(before.probe_seconds);
  const double new_pace = median(after.probe_seconds);
  const double pace = old_pace > 0 && new_pace > 0 ? new_pace / old_pace : 1;
  for (Comparison& pair : matches) {
    if (!pair.is_timed()) continue;
    pair.ratio = separate_ratio(pair.after->times, pair.before->times, count_timed(matches), pace);
    pair.change = judge(pair.ratio, threshold);
  }
  Document document;
  document.tables = {comparison_table(matches, "old", "new")};
  document.findings = {comparison_finding(matches, threshold)};
  document.cautions = cautions(before, after, matches, pace);
  print_document(document);
  return std::ranges::any_of(matches, &Comparison::is_regression);
}

}  // namespace millrace::bench
