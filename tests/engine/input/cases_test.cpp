#include <gmock/gmock.h>
#include <unistd.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {
namespace {

using ::testing::HasSubstr;

std::map<std::string, std::string> parts_in(const std::string& folder) {
  std::map<std::string, std::string> parts;
  for (const std::string& name : names_in(folder)) {
    if (name.starts_with("part-") || name == "_SUCCESS") parts[name] = read_file(folder + "/" + name);
  }
  return parts;
}

void check_case(const nlohmann::json& expected, const std::string& command, const Arguments& settings) {
  const std::string cases = source_path("tests/cases");
  const TempFolder scratch;
  const bool has_counters = command == "run" && expected.contains("counters");
  Arguments arguments = expected["args"];
  arguments.insert(arguments.begin(), command);
  arguments.insert(arguments.end(), settings.begin(), settings.end());
  if (!expected.contains("stdout")) arguments.insert(arguments.end(), {"-o", scratch / "out"});
  if (has_counters) arguments.insert(arguments.end(), {"--stats", scratch / "stats.json"});

  const Outcome outcome = Process(millrace_command(arguments), [&] { ASSERT_EQ(chdir(cases.c_str()), 0); }).finish();

  ASSERT_EQ(outcome.status, expected.contains("error") ? 2 : 0) << outcome.err;
  EXPECT_EQ(outcome.out, expected.value("stdout", ""));
  if (expected.contains("error")) {
    EXPECT_THAT(names_in(scratch.path()), ::testing::IsEmpty());
    for (const auto& words : expected["error"]) EXPECT_THAT(outcome.err, HasSubstr(words.get<std::string>()));
  }
  if (expected.contains("parts")) {
    EXPECT_EQ(parts_in(scratch / "out"), parts_in(cases + "/" + expected["parts"].get<std::string>()));
  }
  if (has_counters) {
    const auto counters = nlohmann::json::parse(read_file(scratch / "stats.json"))["counters"];
    for (const auto& [name, value] : expected["counters"].items()) EXPECT_EQ(counters.at(name), value) << name;
  }
}

void check_all_cases(const std::string& command, const Arguments& settings = {}) {
  const auto cases = nlohmann::json::parse(read_file(source_path("tests/cases/cases.json")));
  ASSERT_FALSE(cases.empty());
  for (const auto& expected : cases) {
    SCOPED_TRACE(expected["name"].get<std::string>());
    check_case(expected, command, settings);
  }
}

TEST(Cases, Reference) { check_all_cases("reference"); }
TEST(Cases, Run) { check_all_cases("run"); }
TEST(Cases, RunInTinySplits) { check_all_cases("run", {"--processes", "3", "--threads", "2", "--split-size", "64"}); }
TEST(Cases, RunWithoutCombiner) { check_all_cases("run", {"--processes", "1", "--combiner", "off"}); }

}  // namespace
}  // namespace millrace::testing
