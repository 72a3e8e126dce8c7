#include "bench/sweep/staged_input.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "bench/sweep/files.h"
#include "bench/words.h"
#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/input/sources.h"
#include "generator/generate.h"

namespace millrace::bench {
namespace {

// The last that is not indented: around a stack trace, Python and Java both put the cause there.
std::string last_line(const std::string& path) {
  const File file = File::open_to_read(path);
  std::string tail(std::min<uint64_t>(file.size(), 16 << 10), '\0');
  tail.resize(file.read_at(tail, file.size() - tail.size()));
  std::string last;
  for (const std::string& line : split_list(tail, '\n')) {
    if (line.find_first_not_of(" \t\r") == 0) last = line;
  }
  return escape(last.substr(0, 300));
}

// Equal for outputs with the same names and bytes that are held to the same answer and demands.
std::string fingerprint(const Answer& answer, const std::string& output) {
  std::string text = join_words(answer.words) + "\n" + join_words(answer.demand_words);
  for (const std::string& file : files_under(output)) {
    text += fmt::format("\n{} {}", escape(file.substr(output.size())), checksum_files({file}));
  }
  return checksum_text(text);
}

}  // namespace

StagedInput::StagedInput(const Input& input, std::string folder) : folder_(std::move(folder)), sources_(input.words) {
  facts_.description = input.description;
  if (!input.dataset.empty()) {
    generator::GenerateOptions options = generator::parse_generate_options(input.words);
    options.folder = folder_ + "/data";
    const generator::Manifest manifest = generator::generate(input.dataset, options);
    sources_ = {*options.folder};
    facts_.rows = manifest.rows;
    facts_.bytes = manifest.bytes;
  }
  for (const Source& source : list_sources(sources_)) {
    files_.push_back(source.path);
    if (input.dataset.empty()) facts_.bytes += source.size;
  }
  facts_.checksum = checksum_files(files_);
}

StagedInput::~StagedInput() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void StagedInput::evict_all() const { std::ranges::for_each(files_, evict); }

void StagedInput::check_unchanged(const std::string& checksum) const {
  if (checksum_files(files_) != checksum) {
    fail("{} has changed since this sweep began; sweep a copy that nothing writes to, with --overwrite",
         escape(facts_.description));
  }
}

Launch StagedInput::launch(const Arguments& words, Placeholders placeholders, Feed feed,
                           const std::string& folder) const {
  const std::string output = folder + "/output";
  make_folder(folder + "/scratch");
  placeholders["output"] = {output};
  placeholders["scratch"] = {folder + "/scratch"};
  placeholders["stats"] = {folder + "/stats.json"};
  placeholders["input_folder"] = {folder_of(files_.front())};
  placeholders["input"] = placeholders["inputs"] = feed == Feed::path ? files_ : Arguments{"/dev/stdin"};
  placeholders["sources"] = feed == Feed::path ? sources_ : Arguments{"-"};
  Launch launch;
  launch.command = fill(words, placeholders);
  if (feed == Feed::redirect) launch.stdin_path = files_.front();
  if (feed == Feed::pipe) launch.piped_files = files_;
  if (!mentions(words, "output")) launch.stdout_path = output;
  launch.stderr_path = folder + "/stderr";
  return launch;
}

void StagedInput::learn_answer(const Trial& trial) {
  const Answer& answer = trial.answer;
  if (validators_.contains(answer.words) || right_lines_.contains(answer.words)) return;
  if (answer.source != Answer::Source::command) {
    validators_.emplace(answer.words, answer.source == Answer::Source::digest
                                          ? Validator::from_dataset(sources_)
                                          : Validator::from_input(answer.job, sources_));
    return;
  }
  const std::string folder = folder_ + "/reference";
  const Launch reference = launch(answer.words, trial.placeholders, Feed::path, folder);
  if (const std::string failure = describe_failure(reference, run_timed(reference)); !failure.empty()) {
    fail("the reference command of {} gave no answer: {}", trial.setting.workload, failure);
  }
  right_lines_[answer.words] = checksum_lines(folder + "/output");
  remove_tree(folder);
}

std::string StagedInput::find_fault(const Trial& trial, const std::string& output) {
  if (!exists(output)) return "it wrote nothing at {output}";
  const Answer& answer = trial.answer;
  const std::string known_as = fingerprint(answer, output);
  if (right_outputs_.contains(known_as)) return "";
  if (answer.source == Answer::Source::command) {
    if (checksum_lines(output) != right_lines_.at(answer.words)) return "its lines are not the reference command's";
  } else if (const Verdict verdict = validators_.at(answer.words).check(output, answer.demands); !verdict.right) {
    return verdict.cause;
  }
  right_outputs_.insert(known_as);
  return "";
}

std::string describe_failure(const Launch& launch, const Timing& timing) {
  if (timing.start_error != 0) {
    return fmt::format("cannot run {}: {}", escape(launch.command.front()), std::strerror(timing.start_error));
  }
  if (timing.timed_out) return fmt::format("still running after {:g} s", launch.timeout_seconds);
  const int status = timing.wait_status;
  if (status == 0) return "";
  const std::string ending = WIFEXITED(status)
                                 ? fmt::format("exit status {}", WEXITSTATUS(status))
                                 : fmt::format("signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  const std::string said = last_line(launch.stderr_path);
  return said.empty() ? ending : ending + ": " + said;
}

}  // namespace millrace::bench
