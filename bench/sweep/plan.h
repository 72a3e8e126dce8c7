#pragma once

#include <string>
#include <vector>

#include "bench/sweep/suite.h"
#include "bench/validate/validate.h"

namespace millrace::bench {

// A dataset to generate, or the user's files.
struct Input {
  std::string dataset;
  Arguments words;  // generate's options, or the paths
  uint64_t files = 0;
  std::string description;  // equal for equal inputs
};

// Where the right answer comes from, and what else an output must meet.
struct Answer {
  enum class Source : uint8_t { digest, reference, command };

  Source source = Source::digest;
  JobSpec job;
  Arguments words;  // the job and its input rules, or the command
  Demands demands;
  Arguments demand_words;
};

// How to run one setting.
struct Trial {
  Setting setting;  // with nothing measured yet
  Input input;
  Contender contender;
  Arguments command;
  Placeholders placeholders;  // all but those for the files of one run
  Feed feed = Feed::path;
  Answer answer;
  unsigned runs = 0;
};

// One trial for each setting, workload after workload. Throws on any mistake that can be seen without running.
std::vector<Trial> make_plan(const Suite& suite);

}  // namespace millrace::bench
