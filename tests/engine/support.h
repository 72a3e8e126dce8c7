#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Arguments operator+(Arguments first, const Arguments& second);

// A program in the build folder, by its path there.
std::string built_program(std::string_view path);
// One of the jobs in library/trial_jobs.cpp.
Arguments trial_job(const std::string& name);

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t below(uint64_t limit) { return engine_() % limit; }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string text(size_t size, std::string_view alphabet);

 private:
  std::mt19937_64 engine_;
};

// Fails the test with the place of the first difference, since the texts may be huge.
void expect_same_text(std::string_view found, std::string_view expected);
// Every file's name and contents, as one text.
std::string folder_text(const std::string& folder);

// A number in a --stats file, and its block of counters.
uint64_t statistic(const std::string& path, const std::string& name);
std::string counters_in(const std::string& path);

// `count` lines of one word each, all different, and what counting the words of any such text gives.
std::string numbered_words(size_t count);
std::string counted_words(std::string_view text);

// Writes a dataset, and returns its one file.
std::string generate(const std::string& folder, const Arguments& arguments);
// For Process's `prepare`.
void redirect(int descriptor, const std::string& path, int flags);
// Waits on the process's end, for a time at most. The process stays there to be reaped.
bool ends_within(const Process& process, double seconds);
std::vector<pid_t> workers_of(pid_t coordinator);
// Returns how many there were.
size_t kill_workers(pid_t coordinator);

// A running word count whose workers wait for the test whenever `step` meets the word "trap".
class TrappedJob {
 public:
  TrappedJob(const std::string& step, const Arguments& arguments, const std::function<void()>& prepare = {});

  const Process& process() const { return *process_; }
  // The next worker to arrive. Throws if the job ends first.
  pid_t await() const;
  // Returns once no process of the job is left. Workers in the trap stay there.
  void await_end() const;
  // Opens the trap for good, and waits for the job.
  Outcome finish();

 private:
  File trap_;
  std::optional<Process> process_;
};

}  // namespace millrace::testing
