#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "engine/base/wire.h"
#include "tests/support/process.h"

namespace millrace::testing {

struct Frame {
  uint32_t address;
  std::string body;
};
using Frames = std::vector<Frame>;

inline std::string join_frames(const Frames& frames) {
  std::string bytes;
  for (const auto& [address, body] : frames) bytes += encode(address) + encode<uint32_t>(body.size()) + body;
  return bytes;
}

// Leaves an unfinished frame in `bytes`.
inline void take_frames(std::string& bytes, Frames& frames) {
  std::string_view rest = bytes;
  while (rest.size() >= 8) {
    const auto [address, size] = decode<std::array<uint32_t, 2>>(rest);
    if (rest.size() < 8 + size) break;
    frames.push_back({address, std::string(rest.substr(8, size))});
    rest.remove_prefix(8 + size);
  }
  bytes = std::string(rest);
}

inline Outcome try_step(const std::string& step, const Frames& input) {
  return run_millrace({"stage", step}, join_frames(input));
}

inline Frames step(const std::string& name, const Frames& input) {
  Outcome outcome = try_step(name, input);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  Frames output;
  take_frames(outcome.out, output);
  return output;
}

// Stands in for Spark: routes the frames of one job, in a random order.
class Cluster {
 public:
  explicit Cluster(Arguments words) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    const File from_driver(ends[0], "the driver");
    words.insert(words.begin(), "stage");
    driver_.emplace(millrace_command(words), [&] { dup2(ends[1], STDOUT_FILENO); });
    close(ends[1]);
    std::string bytes;
    std::array<char, 4096> buffer{};
    while (tasks.empty() || tasks.back().address == 0) {
      const size_t got = from_driver.read_some(buffer);
      if (got == 0) return;
      take_frames(bytes.append(buffer.data(), got), tasks);
    }
    plan = tasks.back();
    tasks.pop_back();
  }

  Frames run_first_stage(const std::string& name = "map") {
    Frames all;
    for (const Frame& task : shuffled(tasks)) std::ranges::copy(step(name, {task}), std::back_inserter(all));
    return shuffled(all);
  }

  Frames reduce_input(uint32_t task, const Frames& blocks) const {
    Frames input{{task, plan.body}};
    std::ranges::copy_if(blocks, std::back_inserter(input), [&](const Frame& block) { return block.address == task; });
    return input;
  }

  Frames reduce(const Frames& blocks) const {
    Frames reports;
    for (uint32_t task = 0; task < plan.address; ++task) {
      reports.push_back(step("reduce", reduce_input(task, blocks)).at(0));
    }
    return reports;
  }

  Outcome finish(const Frames& reports) {
    driver_->send(join_frames(reports));
    return driver_->finish();
  }

  Outcome run() { return finish(reduce(run_first_stage())); }

  Frames tasks;
  Frame plan{};

 private:
  Frames shuffled(Frames frames) {
    std::ranges::shuffle(frames, random_);
    return frames;
  }

  std::optional<Process> driver_;
  std::mt19937 random_{7};
};

}  // namespace millrace::testing
