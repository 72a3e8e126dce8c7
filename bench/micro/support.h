#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/file.h"
#include "engine/input/rules.h"
#include "engine/shuffle/store.h"
#include "millrace/kernel.h"
#include "tests/support/temp_folder.h"

// What the benchmarks set up before their clocks start.
namespace millrace::micro {

// A generated dataset, in a folder that goes when this does.
class Dataset {
 public:
  // `options` are generate's, with single spaces between them.
  Dataset(const std::string& name, std::string_view options);

  std::string folder() const { return temporary_ / "data"; }
  std::string file() const { return folder() + "/part-00000.txt"; }
  // The dataset's own job.
  const InputRules& rules() const { return rules_; }
  int64_t rows() const { return rows_; }
  int64_t bytes() const { return bytes_; }

 private:
  testing::TempFolder temporary_;
  InputRules rules_;
  int64_t rows_;
  int64_t bytes_;
};

// `count` phone numbers in random order, among which each of `distinct` is equally frequent.
std::vector<Key> phone_keys(size_t count, size_t distinct);

// `count` numbers with 1 to `most_digits` digits, each length as likely as another.
std::vector<uint64_t> numbers_of_mixed_length(size_t count, int most_digits);

std::unique_ptr<Kernel> flow_kernel();

inline Store memory_store() { return {uint64_t{1} << 30, default_scratch_folder(), 1}; }

// Reports rates, from the work of one iteration.
void report(benchmark::State& state, int64_t items, int64_t bytes = 0);

}  // namespace millrace::micro
