#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/validate/verdict.h"
#include "engine/jobs/spec.h"

namespace millrace {

// What an output must meet beside holding the right lines. By default, nothing.
struct Demands {
  bool partitioned = false;            // every key is in the part that its partitioner gives
  std::optional<uint32_t> partitions;  // if absent, as many as there are
  std::vector<std::string> prefixes;   // empty: partitioned by hash
  std::optional<SortOrder> sort;
  std::optional<uint64_t> top;

  // All that `millrace run` promises for `shape`.
  static Demands all_of(const OutputShape& shape);
};

struct ValidatorLimits {
  uint64_t memory = 0;  // 0: half of what is free
  std::string scratch;  // empty: default_scratch_folder()
};

// Works out a right answer once, then checks any number of outputs against it. No thread outlives a call.
class Validator {
 public:
  // Each throws if the right answer cannot be had. The files must stay in place for as long as outputs are checked.
  // `folders` are one generated dataset, or all its shards.
  static Validator from_dataset(const std::vector<std::string>& folders, const ValidatorLimits& limits = {});
  // By the reference. The shape in `job` plays no part: Demands do.
  static Validator from_input(const JobSpec& job, const std::vector<std::string>& inputs,
                              const ValidatorLimits& limits = {});
  static Validator from_output(const JobSpec& job, const std::string& other, const ValidatorLimits& limits = {});

  Validator(Validator&& other) noexcept;
  Validator& operator=(Validator&& other) noexcept;
  ~Validator();

  // `output` is a file or a folder of parts. One that is absent or damaged is wrong, not an error.
  // Finding the keys behind a digest mismatch takes a run of the reference; `diagnose` = false spares it.
  Verdict check(const std::string& output, const Demands& demands = {}, bool diagnose = true);

 private:
  struct State;
  explicit Validator(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace millrace
