#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/report/compare.h"
#include "bench/sweep/option_list.h"
#include "bench/sweep/placeholders.h"

// What to time and how, whether a suite file or the command line said it.
namespace millrace::bench {

inline constexpr int kSuiteVersion = 1;
inline constexpr unsigned kMostRuns = 10'000;

// How the input reaches a contender.
enum class Feed : uint8_t { path, redirect, pipe };

struct Contender {
  std::string name;
  Arguments command = {};   // empty: this program's own `run`
  OptionList options = {};  // of `run`, over the workload's
  bool is_millrace = true;  // the report weighs these against the others
  std::optional<Feed> feed = {};
  std::optional<unsigned> most_runs = {};
  Arguments needs = {};    // paths without which it is missing
  Arguments version = {};  // a command that prints it
};

struct Workload {
  std::string name;
  std::string place;    // "file:line: " in a suite, for errors
  std::string dataset;  // or else
  Arguments inputs;
  std::string dataset_file;  // where a suite's own description is; reports name it as the suite does
  OptionList generate;
  std::string job;  // empty: the one that the dataset declares
  OptionList options;
  Arguments reference;  // a command whose lines are the right answer, for a job that is not built in
  std::string query;
  std::vector<Contender> contenders;
};

struct Method {
  unsigned runs = 10;
  unsigned warmups = 1;
  bool two_run = false;
  bool cold_cache = false;
  double timeout_seconds = 0;  // 0: none
  std::string baseline;
  double threshold = kDefaultThreshold;
};

struct Suite {
  std::string title;
  Method method;
  Placeholders placeholders;
  std::vector<Workload> workloads;
};

// `name` is a path, or the name of a suite that ships with the program. {suite} is added to `placeholders`.
Suite load_suite(const std::string& name, Placeholders placeholders);

}  // namespace millrace::bench
