#include "engine/run/settings.h"

#include <algorithm>
#include <bit>
#include <filesystem>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/machine.h"
#include "engine/base/quantity.h"
#include "engine/base/vector_target.h"
#include "engine/workers/budget.h"

namespace millrace {
namespace {

constexpr uint64_t kMostWorkersOfAKind = 1024;
constexpr uint64_t kSmallestSplit = uint64_t{256} << 10;  // less is not worth a worker
constexpr uint64_t kUsualSplit = uint64_t{4} << 20;
constexpr uint64_t kTextPerBucket = uint64_t{2} << 20;
constexpr uint64_t kLargestSplit = uint64_t{64} << 20;
constexpr uint64_t kMostUsualSplits = 512;
constexpr uint64_t kSplitsPerWorker = 8;
constexpr uint64_t kUsualExpansion = 6;  // of compressed text
constexpr uint64_t kAssumedPipe = uint64_t{1} << 30;
constexpr uint64_t kLeastMemory = 2 * Budget::kLeastPerThread;

uint64_t default_split_size(uint64_t text_size, uint64_t workers) {
  const uint64_t usual = std::clamp(std::bit_floor(text_size / kMostUsualSplits), kUsualSplit, kLargestSplit);
  return std::clamp(std::bit_floor(text_size / (workers * kSplitsPerWorker)), kSmallestSplit, usual);
}

// Enough that a bucket's keys fit the cache, and few enough that writing to all at once does.
size_t bucket_count(uint64_t text_size) {
  return text_size <= kSmallestSplit ? 1 : std::clamp<uint64_t>(std::bit_ceil(text_size / kTextPerBucket), 32, 1024);
}

void limit_workers(Sizing& sizing, uint64_t most) {
  sizing.processes = std::clamp<uint64_t>(most, 1, sizing.processes);
  sizing.threads = std::clamp<uint64_t>(most / sizing.processes, 1, sizing.threads);
}

}  // namespace

void add_tuning_options(Options& options) {
  options.add_value("processes", "P", "worker processes (default: enough for every usable core)")
      .add_value("threads", "T", "threads in each process (default 1)")
      .add_value("combiner", "on|off", "combine values before the shuffle (default on)")
      .add_value("split-size", "SIZE", "input for one map task (default 4M; less for small inputs, more for huge ones)")
      .add_value("memory", "SIZE", "budget for all workers together (default: two thirds of what is free)")
      .add_value("scratch", "DIR", "where data past the budget goes (default $TMPDIR or /var/tmp)")
      .add_value("target", "NAME", "vector instructions to use, such as AVX2 (default: the best)");
}

Tuning read_tuning(const Options& options) {
  if (const auto target = options.text("target")) use_vector_target(*target);
  const auto scratch = options.text("scratch");
  if (scratch && !std::filesystem::is_directory(*scratch)) {
    fail("--scratch {} is not a folder; create it, or choose another", escape(*scratch));
  }
  return {.processes = options.count("processes", 1, kMostWorkersOfAKind),
          .threads = options.count("threads", 1, kMostWorkersOfAKind),
          .combiner = options.choice("combiner", {"on", "off"}) != 1,
          .split_size = options.size("split-size", 1),
          .memory = options.size("memory", 1),
          .scratch = scratch.value_or(default_scratch_folder())};
}

std::optional<uint64_t> likely_text_size(const std::vector<Source>& sources) {
  uint64_t size = 0;
  for (const Source& source : sources) {
    if (!source.is_regular) return {};
    size += source.size * (source.compression == Compression::none ? 1 : kUsualExpansion);
  }
  return size;
}

Sizing size_job(const Tuning& tuning, std::optional<uint64_t> text_size) {
  constexpr uint64_t kLargestUseful = uint64_t{1} << 40;
  const uint64_t size = text_size.value_or(kAssumedPipe);
  Sizing sizing{};
  sizing.threads = tuning.threads.value_or(1);
  sizing.processes = tuning.processes ? *tuning.processes : std::max<uint64_t>(1, usable_cores() / sizing.threads);
  sizing.split_size = std::min(tuning.split_size.value_or(default_split_size(size, sizing.workers())), kLargestUseful);
  sizing.memory = std::clamp(tuning.memory ? *tuning.memory : available_memory() / 3 * 2, kLeastMemory, kLargestUseful);
  sizing.buckets = bucket_count(size);
  if (tuning.memory && *tuning.memory < kLeastMemory) note("note: using 16 MiB of memory, the least that a job needs");

  const uint64_t piece = std::min(sizing.split_size, kSmallestSplit);
  limit_workers(sizing, (size + piece - 1) / piece);
  if (const uint64_t affordable = sizing.memory / kLeastMemory; sizing.workers() > affordable) {
    limit_workers(sizing, affordable);
    note("note: {} of memory is enough for {} only", format_size(sizing.memory), counted(sizing.workers(), "worker"));
  }
  return sizing;
}

}  // namespace millrace
