#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/options.h"
#include "engine/input/rules.h"

namespace millrace {

inline constexpr uint32_t kMostPartitions = 100'000;

enum class SortOrder : uint8_t { key, total, total_ascending };

// Which lines go to which part, and in what order.
struct OutputShape {
  uint32_t partitions = 1;
  std::vector<std::string> prefixes;  // empty: partition by hash
  SortOrder sort = SortOrder::key;
  std::optional<uint64_t> top;
};

// Everything that decides a job's answer, and nothing about how it is computed.
struct JobSpec {
  InputRules input;
  OutputShape output;
};

// A built-in job by name. Throws for any other.
JobKind parse_job_kind(std::string_view name);
std::string_view job_name(JobKind job);

// --separator, --header, the field options and group's columns. Not for a user's own job.
void add_field_options(Options& options);
// --bad-lines, --partitions, --partitioner, --sort and --top.
void add_answer_options(Options& options);

OutputShape read_output_shape(const Options& options);
// Throws on options that contradict each other or do not fit `job`.
JobSpec read_job_spec(JobKind job, const Options& options);

}  // namespace millrace
