#pragma once

#include <cstdint>
#include <optional>

#include "bench/validate/answer_file.h"
#include "bench/validate/findings.h"
#include "bench/validate/validate.h"
#include "generator/digest.h"

namespace millrace::validation {

// All that one pass over an output tells, on every core and in constant memory.
struct Survey {
  Reading reading = Reading::loose;
  uint64_t lines = 0;  // readable ones
  uint64_t key_bytes = 0;
  uint64_t key_sum = 0;  // of their hashes: shows the keys that the digest does not, whose values are all zero
  generator::Digest digest;
  bool has_zero_line = false;
  bool reading_matters = false;     // some line is not plain
  bool keys_are_distinct = false;   // false: not known
  std::optional<Place> unbalanced;  // the first flow line whose total is not up + down
  Findings findings;                // unreadable, misplaced and unsorted lines

  bool holds_same_lines(const Survey& other) const {
    return lines == other.lines && key_sum == other.key_sum && digest == other.digest;
  }
};

// The number of parts that `output` should have.
uint32_t partitions_for(const Output& output, const Demands& demands);

Survey survey(const AnswerFile& file, const Demands& demands = {});

}  // namespace millrace::validation
