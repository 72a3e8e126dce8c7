#include "bench/validate/right_answer.h"

#include "bench/reference/job.h"
#include "bench/validate/repeats.h"
#include "bench/validate/wording.h"
#include "engine/base/console.h"
#include "engine/base/quantity.h"

namespace millrace::validation {

RightAnswer::RightAnswer(Output output, const InputRules& rules, Reading reading)
    : output_(std::move(output)), columns_(rules), survey_(validation::survey({output_, columns_, reading})) {}

RightAnswer RightAnswer::compute(const InputRules& rules, const std::vector<std::string>& inputs,
                                 const ValidatorLimits& limits) {
  File text = File::create_unnamed(limits.scratch);
  const reference::Answer answer = reference::compute_answer(rules, inputs);
  if (answer.bad_lines > 0) note("the reference skipped {}", counted(answer.bad_lines, "bad line"));
  reference::write_part(reference::arrange(answer, {rules, {}}).front(), rules, text);
  return {Output(std::move(text)), rules, Reading::literal};
}

RightAnswer RightAnswer::read(const InputRules& rules, const std::string& path, const ValidatorLimits& limits) {
  // A named key field may hold any text, so what looks like a label may tell two keys apart.
  const auto [first, second] =
      rules.key.empty() ? std::pair(Reading::loose, Reading::literal) : std::pair(Reading::literal, Reading::loose);
  RightAnswer answer(Output(path, limits.scratch), rules, first);
  const std::string flaw = answer.find_flaw(limits.memory);
  if (flaw.empty()) return answer;
  answer.survey_ = validation::survey({answer.output_, answer.columns_, second});
  if (answer.find_flaw(limits.memory).empty()) return answer;
  fail("the expected output cannot be right itself; check --job, or validate against the --input\n{}", flaw);
}

std::string RightAnswer::find_flaw(uint64_t memory) const {
  if (survey_.unbalanced) return output_.describe(*survey_.unbalanced) + ": the total is not up + down";
  Findings findings = survey_.findings;
  if (findings.total() == 0 && may_repeat_keys(file(), survey_, memory))
    findings = find_repeated_keys(surveyed(), memory);
  return findings.total() == 0 ? "" : describe(put_into_words(findings.first(1).front(), file(), {}, memory));
}

}  // namespace millrace::validation
