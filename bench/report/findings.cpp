#include "bench/report/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/report/document.h"
#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

constexpr size_t kMostNamed = 3;
constexpr double kUnsteadyPace = 1.3;

std::string overall_finding(const std::vector<Standing>& all) {
  Times speedups;
  Times first_speedups;
  for (const Standing& standing : all) {
    if (!standing.is_main) continue;
    speedups.push_back(standing.speedup.value);
    if (standing.first_speedup > 0) first_speedups.push_back(standing.first_speedup);
  }
  if (speedups.size() < 2) return "";
  const auto [least, most] = std::ranges::minmax(speedups);
  return fmt::format(
      "Millrace is {} as fast as the fastest other contender, as the geometric mean of {} workloads ({} to {}){}.",
      format_ratio(geometric_mean(speedups)), speedups.size(), format_ratio(least), format_ratio(most),
      first_speedups.empty() ? "" : fmt::format("; {} on first runs", format_ratio(geometric_mean(first_speedups))));
}

std::string list_names(const std::vector<const Row*>& rows) {
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(rows.size(), kMostNamed); ++i) names.push_back(rows[i]->label);
  if (rows.size() > kMostNamed) names.push_back(fmt::format("and {} more", rows.size() - kMostNamed));
  return fmt::format("{}", fmt::join(names, "; "));
}

std::string rivals_finding(const Group& group, const Row& best, const std::vector<const Row*>& level) {
  if (level.empty()) {
    const Row* next = nullptr;
    for (const Row& row : group.rows) {
      if (row.is_ok() && &row != &best && (next == nullptr || row.seconds.value < next->seconds.value)) next = &row;
    }
    return fmt::format("Next is {}, which takes {} as long.", next->label,
                       format_ratio(next->seconds.value / best.seconds.value));
  }
  return fmt::format("These samples cannot tell it apart from: {}.", list_names(level));
}

std::string group_finding(const Group& group) {
  const Row* best = group.fastest();
  if (best == nullptr) return fmt::format("On {}, no setting has a time.", group.name);
  const std::string pace = fmt::format("{} ({}/s)", format_seconds(best->seconds.value),
                                       format_size(static_cast<uint64_t>(best->per_second(best->setting->data.bytes))));
  if (std::ranges::count_if(group.rows, &Row::is_ok) == 1) {
    return fmt::format("On {}, {} takes {}.", group.name, best->label, pace);
  }
  std::vector<const Row*> level;
  std::vector<const Row*> timed_once;  // one sample has no interval, however far behind it is
  for (const Row* row : level_with_fastest(group))
    (row->setting->samples.size() > 1 ? level : timed_once).push_back(row);
  return fmt::format(
      "On {}, the fastest is {}: {}. {}{}", group.name, best->label, pace, rivals_finding(group, *best, level),
      timed_once.empty() ? "" : fmt::format(" Timed once, so with no interval: {}.", list_names(timed_once)));
}

}  // namespace

std::vector<std::string> make_findings(const std::vector<Group>& groups) {
  std::vector<std::string> lines;
  if (std::string overall = overall_finding(standings(groups)); !overall.empty()) lines.push_back(std::move(overall));
  for (const Group& group : groups) lines.push_back(group_finding(group));
  return lines;
}

std::vector<std::string> make_cautions(const Results& results, const std::vector<Group>& groups) {
  std::vector<std::string> lines;
  if (!results.finished) lines.emplace_back("This sweep was stopped early; 'millrace sweep --resume -o DIR' goes on.");
  Times probes = results.probe_seconds;
  std::ranges::sort(probes);
  const double quick = probes.size() < 5 ? 0 : probes[probes.size() / 5];
  const double slow = probes.size() < 5 ? 0 : probes[probes.size() * 4 / 5 - 1];
  if (slow > kUnsteadyPace * quick) {
    lines.push_back(fmt::format("The machine was unsteady: fixed work took from {} to {}. Was something else running?",
                                format_seconds(quick), format_seconds(slow)));
  }
  for (const Group& group : groups) {
    for (const Row& row : group.rows) {
      const Setting& setting = *row.setting;
      if (row.is_ok() || setting.status == Status::pending) continue;
      // A contender that is missing is so everywhere, and is named once.
      const std::string line =
          setting.status == Status::missing
              ? fmt::format("Contender {} is missing: {}", setting.contender, setting.cause)
              : fmt::format("On {}, {}: {}: {}", group.name, row.label, status_name(setting.status), setting.cause);
      if (std::ranges::count(lines, line) == 0) lines.push_back(line);
    }
  }
  return lines;
}

}  // namespace millrace::bench
