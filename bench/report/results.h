#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/program.h"

// What a sweep measured, as results.json stores it. Everything in a report is worked out from this.
namespace millrace::bench {

inline constexpr int kResultsVersion = 1;
inline constexpr std::string_view kResultsName = "results.json";

// Named as the options that they vary: those of `run`, and those of `generate`.
inline constexpr std::array<std::string_view, 5> kRunAxes{"processes", "threads", "partitions", "combiner",
                                                          "split-size"};
inline constexpr std::array<std::string_view, 3> kDataAxes{"rows", "keys", "skew"};

// Axis values by name, each in one spelling: counts and sizes as plain digits.
using Axes = std::map<std::string, std::string, std::less<>>;

// Only a sweep that was stopped leaves a setting pending.
enum class Status : uint8_t { pending, ok, wrong, failed, timeout, missing };

std::string_view status_name(Status status);

struct Sample {
  unsigned round = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  double first_seconds = 0;  // of the run just before it, under the two-run method; else 0
  uint64_t peak_bytes = 0;
  std::map<std::string, double> phase_seconds;  // Millrace's own
};

struct DataFacts {
  std::string description;
  uint64_t rows = 0;  // 0: unknown
  uint64_t bytes = 0;
  std::string checksum;
};

// One contender on one input, with one value of each axis.
struct Setting {
  std::string workload;
  std::string contender;
  bool is_millrace = false;
  Axes data_axes;
  Axes axes;
  Arguments command;
  DataFacts data;
  Status status = Status::pending;
  std::string cause;
  std::vector<Sample> samples;  // none unless ok
  uint64_t peak_bytes = 0;      // over every run, warm-ups included
  unsigned processes_used = 0;  // as Millrace reported them, like the next two
  unsigned threads_used = 0;
  std::vector<uint64_t> records_per_partition;
};

struct Machine {
  std::string cpu;
  unsigned cores = 0;
  uint64_t memory_bytes = 0;
  std::string system;

  bool operator==(const Machine&) const = default;
};

struct Results {
  std::string title;
  std::string started;
  Arguments arguments;        // of the sweep
  std::string plan_checksum;  // equal for sweeps whose samples may be mixed
  bool finished = false;
  bool two_run = false;
  bool cold_cache = false;
  std::string baseline;
  double threshold = 0;
  Machine machine;
  std::map<std::string, std::string> versions;
  std::vector<double> probe_seconds;  // of a fixed piece of work, between rounds: the machine's pace
  std::vector<Setting> settings;
};

void save_results(const Results& results, const std::string& folder);

// Throws if the folder's results are absent, damaged or of a newer version.
Results load_results(const std::string& folder);

// Copies what `millrace run --stats` wrote into a sample and its setting.
void read_run_stats(const std::string& path, Sample& sample, Setting& setting);

}  // namespace millrace::bench
