#include "engine/run/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/quantity.h"

namespace millrace {
namespace {

constexpr int kStatsVersion = 1;
constexpr size_t kMostLayoutsShown = 5;

template <typename Number>
std::string json_object(std::initializer_list<std::pair<const char*, Number>> members) {
  std::vector<std::string> lines;
  for (const auto& [name, value] : members) lines.push_back(fmt::format("    \"{}\": {}", name, value));
  return fmt::format("{{\n{}\n  }}", fmt::join(lines, ",\n"));
}

Tally whole_output(const RunStats& stats) {
  Tally output;
  for (const Tally& part : stats.partitions) output += part;
  return output;
}

void print_layouts(std::span<const MapTotals::LayoutUse> layouts) {
  for (const auto& [description, first_file, files] : layouts.first(std::min(layouts.size(), kMostLayoutsShown))) {
    note("{}{}: {}", escape(first_file), files > 1 ? fmt::format(" and {} more", format_count(files - 1)) : "",
         description);
  }
  if (layouts.size() > kMostLayoutsShown) note("and {}", counted(layouts.size() - kMostLayoutsShown, "other layout"));
}

}  // namespace

std::string stats_json(const RunRequest& request, const RunStats& stats) {
  const Tally output = whole_output(stats);
  const bool combines = request.tuning.combiner;
  std::vector<uint64_t> lines;
  for (const Tally& part : stats.partitions) lines.push_back(part.lines);
  uint64_t run_bytes = 0;
  for (const Extent run : stats.map.runs) run_bytes += run.size;
  // Counters depend on the input alone. What depends on which worker got which split is under "shuffle".
  const std::string counters = json_object<uint64_t>({{"BYTES_READ", stats.map.bytes},
                                                      {"MAP_INPUT_RECORDS", stats.map.records + stats.map.skipped},
                                                      {"LINESKIP", stats.map.skipped},
                                                      {"MAP_OUTPUT_RECORDS", stats.map.pairs},
                                                      {"COMBINE_INPUT_RECORDS", combines ? stats.map.pairs : 0},
                                                      {"REDUCE_INPUT_GROUPS", stats.keys},
                                                      {"REDUCE_OUTPUT_RECORDS", output.lines},
                                                      {"BYTES_WRITTEN", output.bytes}});
  const std::string shuffle =
      json_object<uint64_t>({{"COMBINE_OUTPUT_RECORDS", combines ? stats.map.shuffled_pairs : 0},
                             {"REDUCE_INPUT_RECORDS", stats.map.shuffled_pairs},
                             {"REDUCE_SHUFFLE_BYTES", run_bytes},
                             {"spilled_bytes", stats.spilled_bytes}});
  const std::string phases = json_object<double>({{"plan", stats.plan_seconds},
                                                  {"map", stats.map_seconds},
                                                  {"reduce", stats.reduce_seconds},
                                                  {"write", stats.write_seconds}});
  return fmt::format(R"({{
  "format_version": {},
  "job": "{}",
  "processes": {},
  "threads": {},
  "memory_budget": {},
  "map_tasks": {},
  "counters": {},
  "shuffle": {},
  "phase_seconds": {},
  "records_per_partition": [{}],
  "replaced_workers": {},
  "retries": {}
}}
)",
                     kStatsVersion, job_name(request.spec.input.job), stats.sizing.processes, stats.sizing.threads,
                     stats.sizing.memory, stats.map.tasks, counters, shuffle, phases, fmt::join(lines, ", "),
                     stats.replaced_workers, stats.retried_tasks);
}

void print_summary(const RunRequest& request, const RunStats& stats) {
  const MapTotals& map = stats.map;
  if (request.spec.input.job != JobKind::lines && map.bytes > 0) print_layouts(map.layouts);
  if (map.records == 0) note("note: the input has no records, so the result is empty");
  if (map.skipped > 0) {
    note("skipped {} (LINESKIP); {}", counted(map.skipped, "bad line"),
         request.output ? fmt::format("see {}/_bad-lines", escape(*request.output)) : "with -o they are kept");
  }
  if (stats.replaced_workers > 0) {
    note("replaced {}, and ran {} again", counted(stats.replaced_workers, "dead worker"),
         counted(stats.retried_tasks, "task"));
  }
  if (stats.spilled_bytes > 0)
    note("spilled {} to {}", format_size(stats.spilled_bytes), escape(request.tuning.scratch));
  const double seconds = stats.plan_seconds + stats.map_seconds + stats.reduce_seconds + stats.write_seconds;
  note("{}: {} ({}) -> {}{} in {:.3f} s, {}/s, on {} x {}", job_name(request.spec.input.job),
       counted(map.records, "record"), format_size(map.bytes), counted(whole_output(stats).lines, "line"),
       request.output ? " in " + escape(*request.output) + "," : "", seconds,
       format_size(static_cast<uint64_t>(static_cast<double>(map.bytes) / seconds)),
       counted(stats.sizing.processes, "process"), counted(stats.sizing.threads, "thread"));
}

}  // namespace millrace
