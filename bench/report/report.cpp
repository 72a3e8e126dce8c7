#include "bench/report/report.h"

#include <fmt/format.h>

#include "bench/report/charts.h"
#include "bench/report/compare.h"
#include "bench/report/findings.h"
#include "bench/report/spreadsheet.h"
#include "bench/words.h"
#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

std::string seconds_or_nothing(double seconds) { return seconds > 0 ? format_seconds(seconds) : ""; }

std::string size_or_nothing(double bytes) { return bytes > 0 ? format_size(static_cast<uint64_t>(bytes)) : ""; }

std::string peak_memory(const Row& row) { return size_or_nothing(static_cast<double>(row.setting->peak_bytes)); }

std::string remarks(const Row& row, const Machine& machine) {
  std::vector<std::string> parts;
  if (!row.is_ok()) parts.emplace_back(status_name(row.setting->status));
  if (row.workers > machine.cores) parts.emplace_back("more workers than cores");
  // `run` starts no more workers than its input and its memory can keep busy.
  const uint64_t used = uint64_t{row.setting->processes_used} * row.setting->threads_used;
  if (used > 0 && used < row.workers) parts.push_back("used only " + counted(used, "worker"));
  if (row.outliers > 0) parts.push_back(counted(row.outliers, "outlier"));
  return fmt::format("{}", fmt::join(parts, ", "));
}

Table group_table(const Group& group, const Machine& machine) {
  const DataFacts& data = group.data;
  Table table{group.name, {{"setting"}}, {}};
  if (data.bytes > 0) table.title += ": " + format_size(data.bytes);
  if (data.rows > 0) table.title += " in " + counted(data.rows, "row");
  for (const char* title : {"runs", "median", "95% interval", "first run", "to best", "rows/s", "bytes/s", "CPU",
                            "memory", "speed-up", "efficiency"}) {
    table.columns.push_back({title, true});
  }
  table.columns.push_back({"remarks"});
  for (const Row& row : group.rows) {
    const double rows_per_second = row.per_second(data.rows);
    table.rows.push_back({
        row.label,
        row.is_ok() ? std::to_string(row.times.size()) : "",
        seconds_or_nothing(row.seconds.value),
        format_interval(row.seconds, format_seconds),
        seconds_or_nothing(median(row.first_times)),
        row.is_ok() && group.rows.size() > 1 ? format_ratio(row.seconds.value / group.fastest()->seconds.value) : "",
        rows_per_second > 0 ? format_rounded(rows_per_second) : "",
        size_or_nothing(row.per_second(data.bytes)),
        seconds_or_nothing(row.cpu_seconds),
        peak_memory(row),
        format_ratio(row.speedup),
        row.speedup > 0 ? fmt::format("{:.0f}%", 100 * row.efficiency) : "",
        remarks(row, machine),
    });
  }
  return table;
}

Table standings_table(const std::vector<Standing>& all) {
  Table table{"Millrace against the other contenders",
              {{"workload"},
               {"setting"},
               {"fastest other"},
               {"times as fast", true},
               {"95% interval", true},
               {"on first runs", true},
               {"memory", true},
               {"leanest other"},
               {"its memory", true}},
              {}};
  for (const Standing& standing : all) {
    const std::string first_rival =
        standing.fastest_first == standing.fastest ? "" : fmt::format("({}) ", standing.fastest_first->label);
    table.rows.push_back({standing.group->name, standing.ours->label, standing.fastest->label,
                          format_ratio(standing.speedup.value), format_interval(standing.speedup, format_ratio),
                          standing.first_speedup > 0 ? first_rival + format_ratio(standing.first_speedup) : "",
                          peak_memory(*standing.ours), standing.leanest->label, peak_memory(*standing.leanest)});
  }
  return table;
}

Table method_table(const Results& results, const std::vector<Group>& groups) {
  Table table{"How it was measured", {{"what"}, {"value"}}, {}};
  table.rows = {
      {"sweep", "millrace sweep " + join_words(results.arguments)},
      {"started", results.started},
      {"machine", describe(results.machine)},
      {"method", results.two_run ? "shuffled rounds; two runs a turn, of which the second counts"
                                 : "shuffled rounds; one run a turn"},
      {"input", results.cold_cache ? "evicted from the page cache before each run" : "in the page cache"},
  };
  for (const auto& [name, version] : results.versions) table.rows.push_back({"version of " + name, version});
  for (const Group& group : groups) table.rows.push_back({"data of " + group.name, group.data.description});
  return table;
}

Table commands_table(const std::vector<Group>& groups) {
  Table table{"Commands", {{"workload"}, {"setting"}, {"command"}}, {}};
  for (const Group& group : groups) {
    for (const Row& row : group.rows) table.rows.push_back({group.name, row.label, join_words(row.setting->command)});
  }
  return table;
}

Document make_document(const Results& results, const std::vector<Group>& groups) {
  Document document{results.title,
                    make_findings(groups),
                    make_cautions(results, groups),
                    make_charts(groups, results.machine.cores),
                    {},
                    {}};
  for (const Group& group : groups) document.tables.push_back(group_table(group, results.machine));
  if (const auto all = standings(groups); !all.empty()) document.tables.push_back(standings_table(all));
  if (const auto pairs = compare_with_baseline(results, groups); !pairs.empty()) {
    document.tables.push_back(comparison_table(pairs, results.baseline, "the others"));
    document.findings.insert(document.findings.begin(), comparison_finding(pairs, results.threshold));
  }
  document.appendix = {method_table(results, groups), commands_table(groups)};
  return document;
}

}  // namespace

void publish_report(const Results& results, const std::string& folder) {
  const std::vector<Group> groups = analyse(results);
  const Document document = make_document(results, groups);
  const auto path = [&](size_t report) { return fmt::format("{}/{}", folder, kReportNames.at(report)); };
  replace_file(path(0), to_csv(results, groups));
  replace_file(path(1), to_markdown(document));
  replace_file(path(2), to_html(document));
  print_document(document);
  note("Report: {}", escape(path(2)));
}

std::string describe(const Machine& machine) {
  return fmt::format("{}, {}, {} of memory, {}", machine.cpu, counted(machine.cores, "core"),
                     format_size(machine.memory_bytes), machine.system);
}

}  // namespace millrace::bench
