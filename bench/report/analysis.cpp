#include "bench/report/analysis.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

// " name=value" for each axis on which `own` differs from one of `others`.
template <size_t N>
std::string differences(const Axes& own, const std::vector<const Axes*>& others,
                        const std::array<std::string_view, N>& names) {
  std::string text;
  for (const std::string_view name : names) {
    const auto value = own.find(name);
    const auto differs = [&](const Axes* other) { return other->contains(name) && *other->find(name) != *value; };
    if (value != own.end() && std::ranges::any_of(others, differs)) {
      text += fmt::format(" {}={}", name, format_axis_value(name, value->second));
    }
  }
  return text;
}

Row measure(const Setting& setting) {
  Row row;
  row.setting = &setting;
  Times cpu;
  for (const Sample& sample : setting.samples) {
    row.times.push_back(sample.seconds);
    if (sample.first_seconds > 0) row.first_times.push_back(sample.first_seconds);
    cpu.push_back(sample.cpu_seconds);
  }
  row.seconds = estimate_median(row.times);
  row.cpu_seconds = median(cpu);
  row.outliers = count_outliers(row.times);
  for (const char* axis : {"processes", "threads"}) {
    const std::string value = axis_value(setting, axis);
    if (!value.empty()) row.workers = std::max<uint64_t>(row.workers, 1) * parse_count(value, axis);
  }
  return row;
}

void add_speedup(Row& row, const Group& group) {
  const Axes others = without(row.setting->axes, {"processes", "threads"});
  const Row* smallest = nullptr;
  bool varies = false;
  for (const Row& like : group.rows) {
    if (!like.is_ok() || like.setting->contender != row.setting->contender ||
        without(like.setting->axes, {"processes", "threads"}) != others) {
      continue;
    }
    varies |= like.workers != row.workers;
    if (smallest == nullptr || like.workers < smallest->workers) smallest = &like;
  }
  if (!row.is_ok() || !varies) return;
  row.speedup = smallest->seconds.value / row.seconds.value;
  row.efficiency = row.speedup * static_cast<double>(smallest->workers) / static_cast<double>(row.workers);
}

void complete(Group& group, const Results& results) {
  std::vector<const Axes*> inputs;
  for (const Setting& setting : results.settings) {
    if (setting.workload == group.front().workload) inputs.push_back(&setting.data_axes);
  }
  group.name = group.front().workload + differences(group.front().data_axes, inputs, kDataAxes);
  std::vector<const Axes*> neighbours;
  for (const Row& row : group.rows) {
    neighbours.push_back(&row.setting->axes);
    const DataFacts& data = row.setting->data;
    if (data.bytes >= group.data.bytes && data.rows >= group.data.rows) group.data = data;
  }
  const bool is_alone = std::ranges::all_of(
      results.settings, [&](const Setting& setting) { return setting.contender == group.front().contender; });
  for (Row& row : group.rows) {
    const std::string axes = differences(row.setting->axes, neighbours, kRunAxes);
    row.label = is_alone && !axes.empty() ? axes.substr(1) : row.setting->contender + axes;
    add_speedup(row, group);
  }
}

const Row* least(const std::vector<const Row*>& rows, const std::function<double(const Row*)>& figure) {
  return *std::ranges::min_element(rows, {}, figure);
}

}  // namespace

std::vector<std::string> Group::contenders() const {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    if (std::ranges::count(names, row.setting->contender) == 0) names.push_back(row.setting->contender);
  }
  return names;
}

const Row* Group::fastest(std::string_view contender) const {
  const Row* best = nullptr;
  for (const Row& row : rows) {
    if (!row.is_ok() || (!contender.empty() && row.setting->contender != contender)) continue;
    if (best == nullptr || row.seconds.value < best->seconds.value) best = &row;
  }
  return best;
}

std::vector<Group> analyse(const Results& results) {
  std::vector<Group> groups;
  for (const Setting& setting : results.settings) {
    auto group = std::ranges::find_if(groups, [&](const Group& other) {
      return other.front().workload == setting.workload && other.front().data_axes == setting.data_axes;
    });
    if (group == groups.end()) group = groups.emplace(group);
    group->rows.push_back(measure(setting));
  }
  for (Group& group : groups) complete(group, results);
  return groups;
}

std::string axis_value(const Setting& setting, std::string_view axis) {
  for (const Axes* axes : {&setting.axes, &setting.data_axes}) {
    if (const auto found = axes->find(axis); found != axes->end()) return found->second;
  }
  const uint64_t used = axis == "processes"    ? setting.processes_used
                        : axis == "threads"    ? setting.threads_used
                        : axis == "partitions" ? setting.records_per_partition.size()
                        : axis == "rows"       ? setting.data.rows
                                               : 0;
  return used == 0 ? "" : std::to_string(used);
}

std::string format_axis_value(std::string_view axis, const std::string& value) {
  if (axis != "rows" && axis != "keys" && axis != "split-size") return value;
  const bool is_size = axis == "split-size";
  const uint64_t step = is_size ? 1024 : 1000;
  uint64_t number = parse_count(value, axis);
  size_t power = 0;
  for (; number >= step && number % step == 0 && power < 3; ++power) number /= step;
  constexpr std::array kCounts{"", "k", "M", "G"};
  constexpr std::array kSizes{"B", "KiB", "MiB", "GiB"};
  return fmt::format("{}{}", number, (is_size ? kSizes : kCounts)[power]);
}

Axes without(Axes axes, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) axes.erase(std::string(name));
  return axes;
}

std::vector<Standing> standings(const std::vector<Group>& groups) {
  std::vector<Standing> all;
  for (const Group& group : groups) {
    std::vector<const Row*> ours;
    std::vector<const Row*> others;
    for (const std::string& contender : group.contenders()) {
      if (const Row* row = group.fastest(contender)) (row->setting->is_millrace ? ours : others).push_back(row);
    }
    if (others.empty()) continue;
    const auto main = std::ranges::find_if(group.rows, [](const Row& row) { return row.setting->is_millrace; });
    const Row* fastest = least(others, [](const Row* row) { return row->seconds.value; });
    const Row* fastest_first = least(others, [](const Row* row) { return median(row->first_times); });
    const Row* leanest = least(others, [](const Row* row) { return static_cast<double>(row->setting->peak_bytes); });
    for (const Row* row : ours) {
      Estimate speedup = paired_ratio(fastest->times, row->times, 1);
      // The ratio of medians is the figure that a reader can check against the table.
      speedup.value = fastest->seconds.value / row->seconds.value;
      speedup.low = std::min(speedup.low, speedup.value);
      speedup.high = std::max(speedup.high, speedup.value);
      const double first = row->first_times.empty() ? 0 : median(fastest_first->first_times) / median(row->first_times);
      all.push_back({&group, row, fastest, fastest_first, leanest, speedup, first,
                     row->setting->contender == main->setting->contender});
    }
  }
  return all;
}

std::vector<const Row*> level_with_fastest(const Group& group) {
  const Row* best = group.fastest();
  const size_t rivals = std::ranges::count_if(group.rows, &Row::is_ok) - 1;
  std::vector<const Row*> level;
  for (const Row& row : group.rows) {
    if (row.is_ok() && &row != best && paired_ratio(row.times, best->times, rivals).low <= 1) level.push_back(&row);
  }
  return level;
}

}  // namespace millrace::bench
