#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "bench/sweep/plan.h"
#include "bench/sweep/timed_run.h"

namespace millrace::bench {

// An input that is ready to be read, and what is known of the right answers to it.
class StagedInput {
 public:
  // Generates a dataset under `folder`, which is removed at the end. Leaves the files in the page cache.
  StagedInput(const Input& input, std::string folder);
  StagedInput(const StagedInput&) = delete;
  StagedInput& operator=(const StagedInput&) = delete;
  ~StagedInput();

  const DataFacts& facts() const { return facts_; }
  void evict_all() const;
  // Throws unless the files have this checksum now.
  void check_unchanged(const std::string& checksum) const;

  // `words` with this input fed to them, and their output at `folder`/output. Makes `folder`.
  Launch launch(const Arguments& words, Placeholders placeholders, Feed feed, const std::string& folder) const;

  // Works out the trial's right answer, unless that is known already.
  void learn_answer(const Trial& trial);
  // Why `output` is wrong; empty if it is right. One that equals a right one costs only its checksum.
  std::string find_fault(const Trial& trial, const std::string& output);

 private:
  std::string folder_;
  Arguments sources_;  // as `run` takes them
  std::vector<std::string> files_;
  DataFacts facts_;
  std::map<Arguments, Validator> validators_;     // by Answer::words, like the next
  std::map<Arguments, std::string> right_lines_;  // their checksum
  std::set<std::string> right_outputs_;
};

// Why a run did not end well, with the last line of its stderr; empty if it did.
std::string describe_failure(const Launch& launch, const Timing& timing);

}  // namespace millrace::bench
