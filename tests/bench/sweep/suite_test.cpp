#include "tests/bench/sweep/sweep_fixture.h"

namespace millrace::bench {
namespace {

using testing::run_millrace;

class SuiteFile : public SweepFixture {
 protected:
  Outcome run_suite(std::string_view toml, std::string_view words = "") const {
    return run_millrace(arguments(words, {"--suite", folder_.write("suite.toml", toml)}));
  }

  std::vector<std::string> outcomes() const {
    std::vector<std::string> all;
    for (const Setting& each : load_results(out_).settings) {
      all.push_back(each.workload + " " + each.contender + " " + std::string(status_name(each.status)));
    }
    return all;
  }
};

constexpr std::string_view kMixedSuite = R"(
runs = 1
warmup = 0
contenders_from = "shared.toml"

[[workload]]
name = "own"
dataset = "own.toml"
generate = "--rows 200 --files 2"
[[workload.contender]]
name = "piped"
options = "--sort total --partitions 3"
stdin = "pipe"

[[workload]]
name = "words"
input = "in put.txt"
reference = ["sh", "-c", "tr '\t' '\n' < '{input}' | sort -u"]
contenders = ["absent"]
[[workload.contender]]
name = "right"
command = "sh -c \"tr '\\t' '\\n' | sort -ru\""
[[workload.contender]]
name = "repeats"
command = ["tr", "\t", "\n"]
)";

TEST_F(SuiteFile, HoldsWorkloadsWithTheirOwnDataJobsAndContenders) {
  folder_.write("own.toml", run_millrace({"generate", "access", "--print-spec"}).out);
  folder_.write("shared.toml", R"(
contender = [
  {name = "millrace"},
  {name = "absent", command = "true", needs = "{peers}/absent"},
  {name = "plain", command = "{millrace} reference {job} {inputs}", version = "cat {suite}/right.txt"},
])");
  const Outcome outcome = run_suite(kMixedSuite);
  ASSERT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_EQ(setting("piped").data.description, "generate own.toml --files 2 --rows 200");
  EXPECT_THAT(outcomes(), ElementsAre("own millrace ok", "own absent missing", "own plain ok", "own piped ok",
                                      "words absent missing", "words right ok", "words repeats wrong"));
  EXPECT_EQ(load_results(out_).versions.at("plain"), "13500000002\t3\t4\t7");
  EXPECT_EQ(setting("piped").records_per_partition.size(), 3);

  EXPECT_EQ(run_suite(kMixedSuite, "--overwrite --only own --skip absent,piped --runs 2 --rows 50").status, 0);
  EXPECT_THAT(outcomes(), ElementsAre("own millrace ok", "own plain ok"));
  EXPECT_EQ(setting("plain").samples.size(), 2);
  EXPECT_EQ(setting("plain").data.rows, 50);
}

TEST_F(SuiteFile, NamesTheLineOfAMistake) {
  const std::string workload = "[[workload]]\nname = 'w'\ndataset = 'flow'\n";
  const std::vector<std::pair<std::string, const char*>> mistakes{
      {"rnus = 3", "suite.toml:1: there is no setting 'rnus'"},
      {"format_version = 2\nnovel = 1", "suite.toml:1: format version 2 is newer"},
      {"runs = 3", "has no [[workload]]"},
      {workload + "options = '--fast'", "suite.toml:4: unrecognised option '--fast'"},
      {workload + "options = '--threads 1,'", "suite.toml:1: --threads has an empty value"},
      {workload + "contenders = ['nobody']", "suite.toml:4: no [[contender]] is named 'nobody'"},
      {workload + workload, "suite.toml:4: two workloads"},
  };
  for (const auto& [toml, message] : mistakes) {
    const Outcome outcome = run_suite(toml);
    EXPECT_EQ(outcome.status, 2) << toml;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(SuiteFile, EveryShippedOneHasASoundPlan) {
  for (const std::string& name : testing::names_in(testing::source_path("bench/suites"))) {
    if (!name.ends_with(".toml")) continue;
    const Outcome outcome = run_millrace({"sweep", "--dry-run", "--suite", name.substr(0, name.size() - 5)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

TEST_F(SuiteFile, GoesOnWithoutThePeers) {
  const Outcome outcome = run_millrace(
      arguments("--suite peers --only call --skip awk --rows 100 --runs 1", {"--peers", folder_ / "nowhere"}));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcomes(), ElementsAre("call millrace ok", "call duckdb missing", "call polars missing",
                                      "call clickhouse missing", "call hadoop missing"));
}

}  // namespace
}  // namespace millrace::bench
