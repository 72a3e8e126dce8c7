#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/input/bad_lines.h"
#include "engine/jobs/spec.h"

// The built-in jobs in plain code that is easy to trust. Of the engine it uses only what opens a file, settles its
// layout and reads one line.
namespace millrace::reference {

// The output columns after a key: flow's up, down and total; access's count; call's list; or group's.
struct Values {
  std::vector<int64_t> numbers;  // one for each column; a list's column has its length
  std::string list;              // each value followed by a bar, in input order
};

struct Answer {
  std::map<std::string, Values> rows;  // a key of several fields has tabs between them
  uint64_t records = 0;
  uint64_t bad_lines = 0;
  std::map<std::string, uint64_t> files_by_layout;  // by the words of describe()
};

using Row = std::map<std::string, Values>::value_type;

// Throws as `millrace run` does. `on_bad_line` sees each line that the rules skip.
Answer compute_answer(const InputRules& rules, const std::vector<std::string>& inputs,
                      const std::function<void(const BadLine&)>& on_bad_line = {});

uint32_t partition_of(std::string_view key, const OutputShape& shape);

// What --sort total and --top go by.
int64_t total_of(const Values& values, JobKind job);

// Each part's rows in order, after --top. They point into `answer`.
std::vector<std::vector<const Row*>> arrange(const Answer& answer, const JobSpec& spec);

// With its line ending.
std::string format_row(const Row& row, const InputRules& rules);

}  // namespace millrace::reference
