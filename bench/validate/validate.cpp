#include "bench/validate/validate.h"

#include <algorithm>

#include "bench/validate/dataset.h"
#include "bench/validate/repeats.h"
#include "bench/validate/right_answer.h"
#include "bench/validate/wording.h"
#include "engine/base/console.h"
#include "engine/base/machine.h"
#include "engine/base/quantity.h"

namespace millrace {

using namespace validation;

namespace {

// What is wrong with an output under one reading.
struct Judgement {
  Reading reading;
  uint64_t lines;
  Findings findings;
  std::string unexplained;  // the lines are wrong, though no key is named

  uint64_t weight() const { return findings.total() + (unexplained.empty() ? 0 : 1); }
};

ValidatorLimits with_defaults(ValidatorLimits limits) {
  if (limits.memory == 0) limits.memory = std::max<uint64_t>(available_memory() / 2, 1 << 20);
  if (limits.scratch.empty()) limits.scratch = default_scratch_folder();
  return limits;
}

void check_files(const Output& output, const Demands& demands, Verdict& verdict) {
  const auto add = [&](std::string expected, std::string found) {
    ++verdict.counts.at(static_cast<size_t>(Fault::file));
    if (verdict.differences.size() == kMostListed / 2) return;
    verdict.differences.push_back({Fault::file, "", std::move(expected), std::move(found), ""});
  };
  if (!demands.partitioned && output.may_omit_empty_parts()) return;
  const uint32_t partitions = demands.partitioned ? partitions_for(output, demands) : output.width();
  for (uint32_t number = 0; number < partitions; ++number) {
    if (!std::ranges::binary_search(output.parts(), number, {}, &Output::Part::number)) {
      add(fmt::format("part {} among {}", number, counted(partitions, "part")), "no such file");
    }
  }
  for (const Output::Part& part : output.parts()) {
    if (part.number >= partitions) add("only " + counted(partitions, "part"), escape(part.source.name));
  }
}

}  // namespace

struct Validator::State {
  State(const InputRules& rules, const ValidatorLimits& given) : columns(rules), limits(with_defaults(given)) {}

  Verdict check(const Output& output, const Demands& demands, bool diagnose);
  bool has_right_sums(const Survey& found) const;
  Judgement judge(const Output& output, const Survey& found, const Demands& demands, bool diagnose);
  void compute_answer();
  std::string try_to_compute_answer();

  Columns columns;
  ValidatorLimits limits;
  std::optional<Dataset> dataset;
  std::optional<RightAnswer> answer;  // for a dataset, only once the digest is not enough
  std::string obstacle;               // why there is no answer, once it has been tried
};

// Without the answer's lines, this leaves open whether a key repeats.
bool Validator::State::has_right_sums(const Survey& found) const {
  if (answer) return found.holds_same_lines(answer->survey());
  return found.digest == dataset->digest && !found.has_zero_line;
}

void Validator::State::compute_answer() {
  RightAnswer computed = RightAnswer::compute(dataset->job.input, dataset->files, limits);
  if (computed.survey().digest != dataset->digest) fail("the dataset's files have changed since it was generated");
  answer = std::move(computed);
}

// Gives the reason if it cannot.
std::string Validator::State::try_to_compute_answer() {
  if (dataset->reference_memory > limits.memory) {
    return fmt::format("naming the keys could take {} of memory: raise --memory to try",
                       format_size(dataset->reference_memory));
  }
  try {
    note("the digest differs; running the reference to find the keys");
    compute_answer();
    return "";
  } catch (const Error& error) {
    return fmt::format("the keys cannot be named: {}", error.what());
  }
}

Judgement Validator::State::judge(const Output& output, const Survey& found, const Demands& demands, bool diagnose) {
  Judgement judgement{found.reading, found.lines + found.findings.count(Fault::unreadable), found.findings, ""};
  const Surveyed surveyed{{output, columns, found.reading}, found};
  if (demands.top) {
    if (!answer) compute_answer();
    judgement.findings.merge(match_keys(answer->surveyed(), surveyed, demands.top, limits.memory));
  } else if (has_right_sums(found)) {
    if (!answer && may_repeat_keys(surveyed.file, found, limits.memory)) {
      judgement.findings.merge(find_repeated_keys(surveyed, limits.memory));
    }
  } else {
    if (diagnose && !answer && obstacle.empty()) obstacle = try_to_compute_answer();
    const Findings keys = diagnose && answer ? match_keys(answer->surveyed(), surveyed, {}, limits.memory) : Findings{};
    judgement.findings.merge(keys);
    if (keys.total() == 0) judgement.unexplained = "the digest differs" + (obstacle.empty() ? "" : "; " + obstacle);
  }
  return judgement;
}

Verdict Validator::State::check(const Output& output, const Demands& demands, bool diagnose) {
  const Survey loose = survey({output, columns, Reading::loose}, demands);
  std::optional<Survey> literal;
  if (loose.reading_matters && !has_right_sums(loose)) literal = survey({output, columns, Reading::literal}, demands);
  const bool literal_is_right = literal && has_right_sums(*literal);
  Judgement best = judge(output, literal_is_right ? *literal : loose, demands, diagnose);
  const bool literal_may_be_nearer =
      literal && !literal_is_right && literal->lines >= loose.lines && !literal->holds_same_lines(loose);
  if (best.weight() > 0 && answer && literal_may_be_nearer) {
    Judgement other = judge(output, *literal, demands, diagnose);
    if (other.weight() < best.weight()) best = std::move(other);
  }

  Verdict verdict;
  verdict.lines = best.lines;
  verdict.counts = best.findings.counts();
  check_files(output, demands, verdict);
  const auto answer_file = answer ? std::optional(answer->file()) : std::nullopt;
  for (const Finding& finding : best.findings.first(kMostListed - verdict.differences.size())) {
    verdict.differences.push_back(put_into_words(finding, {output, columns, best.reading}, answer_file, limits.memory));
  }
  verdict.cause = describe_counts(verdict);
  if (!best.unexplained.empty()) verdict.cause += (verdict.cause.empty() ? "" : "; ") + best.unexplained;
  verdict.right = verdict.cause.empty();
  return verdict;
}

Demands Demands::all_of(const OutputShape& shape) {
  return {true, shape.partitions, shape.prefixes, shape.sort, shape.top};
}

Validator Validator::from_dataset(const std::vector<std::string>& folders, const ValidatorLimits& limits) {
  Dataset dataset = read_dataset(folders);
  auto state = std::make_unique<State>(dataset.job.input, limits);
  state->dataset = std::move(dataset);
  if (!state->dataset->digest_is_proof) state->compute_answer();
  return Validator(std::move(state));
}

Validator Validator::from_input(const JobSpec& job, const std::vector<std::string>& inputs,
                                const ValidatorLimits& limits) {
  auto state = std::make_unique<State>(job.input, limits);
  state->answer = RightAnswer::compute(job.input, inputs, state->limits);
  return Validator(std::move(state));
}

Validator Validator::from_output(const JobSpec& job, const std::string& other, const ValidatorLimits& limits) {
  auto state = std::make_unique<State>(job.input, limits);
  state->answer = RightAnswer::read(job.input, other, state->limits);
  return Validator(std::move(state));
}

Validator::Validator(std::unique_ptr<State> state) : state_(std::move(state)) {}
Validator::Validator(Validator&& other) noexcept = default;
Validator& Validator::operator=(Validator&& other) noexcept = default;
Validator::~Validator() = default;

Verdict Validator::check(const std::string& output, const Demands& demands, bool diagnose) {
  try {
    return state_->check(Output(output, state_->limits.scratch), demands, diagnose);
  } catch (const BrokenOutput& error) {
    Verdict verdict;
    verdict.right = false;
    verdict.cause = error.what();
    verdict.counts.at(static_cast<size_t>(Fault::file)) = 1;
    return verdict;
  }
}

}  // namespace millrace
