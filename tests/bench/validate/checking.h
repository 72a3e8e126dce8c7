#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "bench/validate/validate.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {

inline JobSpec job_from(const Arguments& words) {
  Options options("", "");
  add_field_options(options);
  add_answer_options(options);
  options.parse(words);
  return read_job_spec(parse_job_kind(options.operands().front()), options);
}

inline std::vector<std::string> described(const Verdict& verdict) {
  std::vector<std::string> lines;
  for (Difference difference : verdict.differences) {
    difference.place.erase(0, difference.place.rfind('/') + 1);
    lines.push_back(describe(difference));
  }
  return lines;
}

// Checks texts against the reference's answer for a small input.
class Checker {
 public:
  Checker(const Arguments& job, std::string_view input)
      : validator_(Validator::from_input(job_from(job), {folder_.write("input", input)})) {}

  Verdict check(std::string_view output, const Demands& demands = {}) {
    return validator_.check(folder_.write("out", output), demands);
  }

 private:
  TempFolder folder_;
  Validator validator_;
};

}  // namespace millrace::testing
