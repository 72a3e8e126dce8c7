#include "engine/input/bad_lines.h"

#include "engine/base/error.h"
#include "engine/base/quantity.h"
#include "engine/input/characters.h"

namespace millrace {
namespace {

std::string_view layout_advice(JobKind job) {
  return job == JobKind::lines ? "leave a header out with --header"
                               : "describe the file with --key (and its like), --separator or --header";
}

std::string place_and_cause(const BadLine& line) {
  return fmt::format("{}:{}: {}: {}", escape(line.file), line.number, line.cause, quote(line.text));
}

}  // namespace

void fail_on_line(const BadLine& line, LineKind kind, JobKind job) {
  if (kind == LineKind::past_limit) {
    fail("{}\n  check the file's line endings and separator, or remove the line", place_and_cause(line));
  }
  if (holds(line.text, '\0')) {
    fail("{}\n  it holds zero bytes, as binary data does; save the file as UTF-8 text, or use --bad-lines skip",
         place_and_cause(line));
  }
  fail("{}\n  mend the line, pass over such lines with --bad-lines skip, or {}", place_and_cause(line),
       layout_advice(job));
}

void fail_on_no_good_line(const BadLine& first, uint64_t bad_lines, JobKind job) {
  fail("{}\n  the input has {} and no record; {}", place_and_cause(first), counted(bad_lines, "bad line"),
       layout_advice(job));
}

void append_bad_line(const BadLine& line, std::string& log) {
  log += fmt::format("{}:{}\t{}\t{}\n", escape(line.file), line.number, line.cause, line.text);
}

}  // namespace millrace
