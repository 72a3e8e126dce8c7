#include "bench/report/spreadsheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bench/csv.h"
#include "bench/words.h"
#include "engine/base/error.h"

namespace millrace::bench {
namespace {

using Cells = std::vector<std::pair<std::string, std::string>>;  // under their columns' names

std::string text(std::string_view value) { return csv_cell(escape(value)); }

std::string figure(double value, int decimals) { return value > 0 ? fmt::format("{:.{}f}", value, decimals) : ""; }

Cells cells_of(const Row& row, const DataFacts& data, const Machine& machine) {
  const Setting& setting = *row.setting;
  Cells cells{{"workload", text(setting.workload)}, {"contender", text(setting.contender)}};
  for (const std::string_view axis : kRunAxes) cells.emplace_back(axis, text(axis_value(setting, axis)));
  for (const std::string_view axis : kDataAxes) cells.emplace_back(axis, text(axis_value(setting, axis)));
  for (auto& [name, cell] : cells) std::ranges::replace(name, '-', '_');
  const Cells figures{
      {"status", text(status_name(setting.status))},
      {"median_s", figure(row.seconds.value, 6)},
      {"low_s", figure(row.seconds.low, 6)},
      {"high_s", figure(row.seconds.is_bounded() ? row.seconds.high : 0, 6)},
      {"first_median_s", figure(median(row.first_times), 6)},
      {"samples", std::to_string(row.times.size())},
      {"outliers", std::to_string(row.outliers)},
      {"input_bytes", figure(static_cast<double>(data.bytes), 0)},
      {"rows_per_s", figure(row.per_second(data.rows), 0)},
      {"bytes_per_s", figure(row.per_second(data.bytes), 0)},
      {"cpu_s", figure(row.cpu_seconds, 6)},
      {"peak_bytes", figure(static_cast<double>(setting.peak_bytes), 0)},
      {"speedup", figure(row.speedup, 3)},
      {"efficiency", figure(row.efficiency, 3)},
      {"oversubscribed", row.workers > machine.cores ? "yes" : "no"},
      {"cause", text(setting.cause)},
      {"command", text(join_words(setting.command))},
  };
  cells.insert(cells.end(), figures.begin(), figures.end());
  return cells;
}

}  // namespace

std::string to_csv(const Results& results, const std::vector<Group>& groups) {
  std::string csv;
  for (const Group& group : groups) {
    for (const Row& row : group.rows) {
      std::vector<std::string> names;
      std::vector<std::string> values;
      for (const auto& [name, value] : cells_of(row, group.data, results.machine)) {
        names.push_back(name);
        values.push_back(value);
      }
      if (csv.empty()) csv = fmt::format("{}\n", fmt::join(names, ","));
      csv += fmt::format("{}\n", fmt::join(values, ","));
    }
  }
  return csv;
}

}  // namespace millrace::bench
