#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bench/report/results.h"
#include "bench/words.h"
#include "engine/base/file.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::bench {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::Outcome;

// Sweeps of a three-line flow log, whose contenders are shell scripts.
class SweepFixture : public ::testing::Test {
 protected:
  Arguments arguments(std::string_view words, const Arguments& more = {}) const {
    Arguments all = split_words(words);
    all.insert(all.begin(), {"sweep", "-o", out_});
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  Arguments on_input(std::string_view words, Arguments more = {}) const {
    more.insert(more.end(), {"flow", "--input", input_});
    return arguments(words, more);
  }

  // In `script`, $0 is the test's folder and $1 the right output.
  std::string contender(const std::string& name, const std::string& script) const {
    return "--command=" + name + "=" + join_words({"sh", "-c", script, folder_.path(), right_});
  }

  Setting setting(std::string_view contender) const {
    for (const Setting& each : load_results(out_).settings) {
      if (each.contender == contender) return each;
    }
    throw std::runtime_error("no such contender");
  }

  testing::TempFolder folder_;
  std::string out_ = folder_ / "out";
  std::string input_ = folder_.write("in put.txt", "13700000001\t1\t2\n13500000002\t3\t4\n13700000001\t5\t6\n");
  std::string right_ = folder_.write("right.txt", "13500000002\t3\t4\t7\n13700000001\t6\t8\t14\n");
};

}  // namespace millrace::bench
