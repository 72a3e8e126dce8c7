#include "bench/report/results.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

using Json = nlohmann::json;

// In the order of the enum.
constexpr std::array<std::string_view, 6> kStatusNames{"pending", "ok", "wrong", "failed", "timeout", "missing"};

void check_setting(const Setting& setting) {
  const auto is_timed = [](const Sample& sample) { return sample.seconds > 0 && sample.first_seconds >= 0; };
  if ((setting.status == Status::ok) == setting.samples.empty() || !std::ranges::all_of(setting.samples, is_timed)) {
    fail("the samples of {} do not fit its status", quote(setting.contender));
  }
  for (const Axes* axes : {&setting.axes, &setting.data_axes}) {
    for (const auto& [name, value] : *axes) {
      if (name != "combiner" && name != "skew" && parse_count(value, name) == 0 && name != "rows")
        fail("{} is 0", name);
    }
  }
}

}  // namespace

std::string_view status_name(Status status) { return kStatusNames.at(static_cast<size_t>(status)); }

void to_json(Json& json, Status status) { json = status_name(status); }

void from_json(const Json& json, Status& status) {
  const auto name = json.get<std::string>();
  const auto* found = std::ranges::find(kStatusNames, name);
  if (found == kStatusNames.end()) fail("there is no status {}", quote(name));
  status = static_cast<Status>(found - kStatusNames.begin());
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sample, round, seconds, cpu_seconds, first_seconds, peak_bytes, phase_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DataFacts, description, rows, bytes, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setting, workload, contender, is_millrace, data_axes, axes, command, data, status,
                                   cause, samples, peak_bytes, processes_used, threads_used, records_per_partition)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, cpu, cores, memory_bytes, system)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Results, title, started, arguments, plan_checksum, finished, two_run, cold_cache,
                                   baseline, threshold, machine, versions, probe_seconds, settings)

void save_results(const Results& results, const std::string& folder) {
  Json json = results;
  json["format_version"] = kResultsVersion;
  replace_file(fmt::format("{}/{}", folder, kResultsName),
               json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
}

Results load_results(const std::string& folder) {
  const std::string file = fmt::format("{}/{}", folder, kResultsName);
  const std::string text = read_file(file);
  int version = 0;
  try {
    const Json json = Json::parse(text);
    version = json.at("format_version");
    if (version <= kResultsVersion) {
      auto results = json.get<Results>();
      std::ranges::for_each(results.settings, check_setting);
      return results;
    }
  } catch (const std::exception& error) {
    fail("{} is damaged: {:.200}; run the sweep again", escape(file), escape(error.what()));
  }
  fail("{} has format version {}, newer than this program's {}; use a newer Millrace", escape(file), version,
       kResultsVersion);
}

void read_run_stats(const std::string& path, Sample& sample, Setting& setting) {
  const Json stats = Json::parse(read_file(path));
  stats.at("phase_seconds").get_to(sample.phase_seconds);
  stats.at("processes").get_to(setting.processes_used);
  stats.at("threads").get_to(setting.threads_used);
  stats.at("records_per_partition").get_to(setting.records_per_partition);
  if (setting.data.rows == 0) stats.at("counters").at("MAP_INPUT_RECORDS").get_to(setting.data.rows);
}

}  // namespace millrace::bench
