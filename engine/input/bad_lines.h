#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/input/line_parser.h"

// The words for bad lines, the same from the engine and the reference.
namespace millrace {

struct BadLine {
  std::string_view file;
  uint64_t number;  // from 1, header lines included
  std::string_view cause;
  std::string_view text;
};

// Ends the job with file:line, the cause, the line's start, and what to do. `kind` is bad or past_limit.
[[noreturn]] void fail_on_line(const BadLine& line, LineKind kind, JobKind job);

// Ends a job under --bad-lines skip that found bad lines and no record.
[[noreturn]] void fail_on_no_good_line(const BadLine& first, uint64_t bad_lines, JobKind job);

// Appends the line's entry in _bad-lines.
void append_bad_line(const BadLine& line, std::string& log);

}  // namespace millrace
