#include "bench/report/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

constexpr size_t kMostPartitionBars = 500;
constexpr const char* kTimeAxis = "median time, with its 95% interval";

void plot(Chart& chart, const std::string& series_name, const std::string& label, const Estimate& point) {
  const size_t position = std::ranges::find(chart.labels, label) - chart.labels.begin();
  if (position == chart.labels.size()) chart.labels.push_back(label);
  if (std::ranges::count(chart.series, series_name, &Series::name) == 0) chart.series.push_back({series_name, {}});
  for (Series& series : chart.series) {
    series.points.resize(chart.labels.size());
    if (series.name == series_name) series.points[position] = point;
  }
}

// The rows that differ from their contender's fastest in the `free` axes at most.
std::vector<const Row*> slice(const Group& group, std::initializer_list<std::string_view> free) {
  std::vector<const Row*> rows;
  for (const Row& row : group.rows) {
    if (row.is_ok() &&
        without(row.setting->axes, free) == without(group.fastest(row.setting->contender)->setting->axes, free)) {
      rows.push_back(&row);
    }
  }
  return rows;
}

Chart lead_over_others(const std::vector<Group>& groups) {
  Chart chart{"bars", "Millrace against the fastest other contender", "", "times as fast", "x"};
  for (const Standing& standing : standings(groups)) {
    if (!standing.is_main) continue;
    plot(chart, "second run", standing.group->name, standing.speedup);
    if (standing.first_speedup > 0) plot(chart, "first run", standing.group->name, {standing.first_speedup});
  }
  return chart;
}

Chart side_by_side(const Group& group) {
  Chart chart{"bars", group.name + ": contenders side by side", "", kTimeAxis, "s"};
  std::vector<const Row*> rows = slice(group, {});
  std::ranges::sort(rows, {}, [](const Row* row) { return row->seconds.value; });
  for (const Row* row : rows) {
    plot(chart, "time", row->label, row->seconds);
    chart.stressed.push_back(row->setting->is_millrace);
  }
  return chart;
}

Chart throughput(const Group& group, unsigned cores) {
  Chart chart{"lines", group.name + ": throughput against workers", "workers (processes x threads)", "input read",
              "B/s"};
  std::vector<const Row*> rows = slice(group, {"processes", "threads"});
  std::erase_if(rows, [](const Row* row) { return row->speedup == 0; });
  if (rows.empty()) return chart;
  std::ranges::stable_sort(rows, {}, &Row::workers);
  const auto bytes = static_cast<double>(group.data.bytes);
  const bool has_processes = std::ranges::any_of(rows, [&](const Row* row) {
    return axis_value(*row->setting, "processes") != axis_value(*rows.front()->setting, "processes");
  });
  for (const Row* row : rows) {
    const auto threads = row->setting->axes.find("threads");
    const bool by_threads = has_processes && threads != row->setting->axes.end();
    Estimate rate{bytes / row->seconds.value};
    if (row->seconds.is_bounded()) rate = {rate.value, bytes / row->seconds.high, bytes / row->seconds.low};
    plot(chart, row->setting->contender + (by_threads ? " threads=" + threads->second : ""),
         std::to_string(row->workers), rate);
  }
  const auto busy_cores = [&](double workers) { return std::min<double>(workers, cores); };
  const double per_core = bytes / rows.front()->seconds.value / busy_cores(static_cast<double>(rows.front()->workers));
  Series ideal{"ideal on " + counted(cores, "core"), {}, true};
  for (const std::string& workers : chart.labels) ideal.points.push_back({per_core * busy_cores(std::stod(workers))});
  chart.series.push_back(ideal);
  return chart;
}

Chart processes_against_threads(const Group& group) {
  Chart chart{"columns", group.name + ": processes against threads", "processes", kTimeAxis, "s"};
  for (const Row* row : slice(group, {"processes", "threads"})) {
    const Axes& axes = row->setting->axes;
    if (!axes.contains("processes") || !axes.contains("threads")) continue;
    plot(chart, row->setting->contender + " threads=" + axes.at("threads"), axes.at("processes"), row->seconds);
  }
  if (chart.series.size() < 2) chart.labels.clear();
  return chart;
}

Chart time_against(const Group& group, const std::string& axis) {
  Chart chart{"columns", fmt::format("{}: time against {}", group.name, axis), axis, kTimeAxis, "s"};
  for (const Row* row : slice(group, {axis})) {
    if (!row->setting->axes.contains(axis)) continue;
    plot(chart, row->setting->contender, format_axis_value(axis, row->setting->axes.at(axis)), row->seconds);
  }
  return chart;
}

Chart time_against_data(const std::vector<Group>& groups, const std::string& workload) {
  Chart chart{"columns", workload + ": time against the data", "", kTimeAxis, "s"};
  for (const Group& group : groups) {
    if (group.front().workload != workload || group.name == workload) continue;
    const bool by_contender = group.rows.size() > 6;
    for (const Row& row : group.rows) {
      if (!row.is_ok() || (by_contender && &row != group.fastest(row.setting->contender))) continue;
      plot(chart, by_contender ? row.setting->contender : row.label, group.name.substr(workload.size() + 1),
           row.seconds);
    }
  }
  return chart;
}

void plot_phases(Chart& chart, const Row& row, const std::string& label) {
  if (!row.is_ok() || row.setting->samples.front().phase_seconds.empty()) return;
  double rest = row.seconds.value;
  for (const char* phase : {"plan", "map", "reduce", "write"}) {
    Times times;
    for (const Sample& sample : row.setting->samples) {
      if (sample.phase_seconds.contains(phase)) times.push_back(sample.phase_seconds.at(phase));
    }
    plot(chart, phase, label, {median(times)});
    rest -= median(times);
  }
  plot(chart, "start and end", label, {std::max(rest, 0.0)});
}

// Inputs with one setting of Millrace share a chart; the others get one each.
std::vector<Chart> phases(const std::vector<Group>& groups) {
  std::vector<Chart> charts{{"stacked", "Time by phase", "", "median time", "s"}};
  for (const Group& group : groups) {
    const bool shares = std::ranges::count_if(group.rows, [](const Row& row) { return row.setting->is_millrace; }) < 2;
    if (!shares) charts.push_back({"stacked", group.name + ": time by phase", "", "median time", "s"});
    for (const Row& row : group.rows) {
      plot_phases(shares ? charts.front() : charts.back(), row, shares ? group.name : row.label);
    }
  }
  std::erase_if(charts, [](const Chart& chart) { return chart.labels.empty(); });
  return charts;
}

Chart records_per_partition(const Group& group) {
  const auto drawable = [](const Row& row) {
    const size_t parts = row.setting->records_per_partition.size();
    return parts <= kMostPartitionBars ? parts : 0;
  };
  const Row& row = *std::ranges::max_element(group.rows, {}, drawable);
  Chart chart{"columns", fmt::format("{}: records per partition, of {}", group.name, drawable(row)), "partition",
              "output records", ""};
  for (size_t part = 0; part < drawable(row); ++part) {
    plot(chart, "records", std::to_string(part), {static_cast<double>(row.setting->records_per_partition[part])});
  }
  return chart;
}

}  // namespace

std::vector<Chart> make_charts(const std::vector<Group>& groups, unsigned cores) {
  std::vector<Chart> charts;
  const auto add = [&](Chart chart) {
    if (chart.labels.size() > 1) charts.push_back(std::move(chart));
  };
  add(lead_over_others(groups));
  std::string workload;
  for (const Group& group : groups) {
    if (group.front().workload != workload) add(time_against_data(groups, group.front().workload));
    workload = group.front().workload;
    add(side_by_side(group));
    add(throughput(group, cores));
    add(processes_against_threads(group));
    for (const char* axis : {"partitions", "combiner", "split-size"}) add(time_against(group, axis));
  }
  for (Chart& chart : phases(groups)) charts.push_back(std::move(chart));
  for (const Group& group : groups) add(records_per_partition(group));
  return charts;
}

}  // namespace millrace::bench
