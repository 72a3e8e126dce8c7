#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/options.h"
#include "engine/input/sources.h"
#include "engine/jobs/spec.h"

namespace millrace {

// How a job is computed, as the user asked. None of it changes the answer.
struct Tuning {
  std::optional<uint64_t> processes;
  std::optional<uint64_t> threads;
  bool combiner = true;
  std::optional<uint64_t> split_size;
  std::optional<uint64_t> memory;
  std::string scratch;
};

void add_tuning_options(Options& options);
// Also applies --target.
Tuning read_tuning(const Options& options);

// The same, with the defaults worked out for this machine and this much input.
struct Sizing {
  size_t processes;
  size_t threads;
  uint64_t split_size;
  uint64_t memory;
  size_t buckets;

  size_t workers() const { return processes * threads; }
};

// About how much text the sources hold. None if one is a pipe.
std::optional<uint64_t> likely_text_size(const std::vector<Source>& sources);

Sizing size_job(const Tuning& tuning, std::optional<uint64_t> text_size);

}  // namespace millrace
