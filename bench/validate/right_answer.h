#pragma once

#include <string>
#include <vector>

#include "bench/validate/match.h"
#include "bench/validate/validate.h"

namespace millrace::validation {

// The right answer line by line: an output that is known to be readable and to hold each key once.
class RightAnswer {
 public:
  // Runs the reference into a scratch file.
  static RightAnswer compute(const InputRules& rules, const std::vector<std::string>& inputs,
                             const ValidatorLimits& limits);
  // Throws if `path` could not be any input's right answer.
  static RightAnswer read(const InputRules& rules, const std::string& path, const ValidatorLimits& limits);

  Surveyed surveyed() const { return {file(), survey_}; }
  AnswerFile file() const { return {output_, columns_, survey_.reading}; }
  const Survey& survey() const { return survey_; }

 private:
  RightAnswer(Output output, const InputRules& rules, Reading reading);
  // Empty if there is none.
  std::string find_flaw(uint64_t memory) const;

  Output output_;
  Columns columns_;
  Survey survey_;
};

}  // namespace millrace::validation
