#include <linux/magic.h>
#include <sys/vfs.h>

#include "tests/bench/sweep/sweep_fixture.h"

namespace millrace::bench {
namespace {

using testing::names_in;
using testing::run_millrace;
using Sweep = SweepFixture;

TEST_F(Sweep, TimesEveryCombinationAndLeavesOnlyItsResults) {
  const Outcome outcome = run_millrace(
      arguments("flow --rows 1k --keys 10,100 --processes 1,2 --partitions 3 --split-size 4k --runs 2 --warmup 0"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("On flow keys=100, the fastest is processes="));
  EXPECT_THAT(names_in(out_), ElementsAre("report.html", "report.md", "results.csv", "results.json"));
  const Results results = load_results(out_);
  ASSERT_EQ(results.settings.size(), 4);
  for (const Setting& each : results.settings) {
    EXPECT_EQ(each.samples.size(), 2);
    EXPECT_EQ(each.data.rows, 1000);
    EXPECT_EQ(std::to_string(each.processes_used), each.axes.at("processes"));
    EXPECT_EQ(each.records_per_partition.size(), 3);
  }
  EXPECT_NE(results.settings.front().data.checksum, results.settings.back().data.checksum);
}

TEST_F(Sweep, GivesEachFailureItsStatusAndNoTime) {
  const Outcome outcome = run_millrace(on_input(
      "--runs 2 --skip millrace --command absent=no-such-program",
      {contender("right", "cat $1"), contender("wrong", "sed s/14/15/ $1"), contender("silent", ": {output}"),
       contender("failing", "cat $1; echo noise >&2; echo broken >&2; exit 3"), contender("killed", "kill -9 0"),
       contender("tiring", "echo >> $0/runs; [ $(wc -l < $0/runs) -lt 3 ] && cat $1; true")}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(setting("right").status, Status::ok);
  EXPECT_EQ(setting("absent").status, Status::missing);
  EXPECT_EQ(setting("wrong").status, Status::wrong);
  EXPECT_EQ(setting("silent").cause, "it wrote nothing at {output}");
  EXPECT_EQ(setting("failing").cause, "exit status 3: broken");
  EXPECT_EQ(setting("killed").status, Status::failed);
  EXPECT_EQ(setting("tiring").status, Status::wrong);
  EXPECT_TRUE(setting("tiring").samples.empty());
  EXPECT_THAT(read_file(out_ + "/results.csv"), HasSubstr("flow,tiring,,,,,,,,,wrong,,"));
}

TEST_F(Sweep, AMissingContenderIsNoFailureButATimeoutIs) {
  EXPECT_EQ(run_millrace(on_input("--runs 1 --command absent=no-such-program")).status, 0);
  EXPECT_EQ(
      run_millrace(on_input("--overwrite --only stuck --timeout 0.01 --command 'stuck=tail -f /dev/null'")).status, 1);
  EXPECT_EQ(setting("stuck").status, Status::timeout);
}

TEST_F(Sweep, BlamesNoContenderForAnInputThatHasChanged) {
  const Outcome outcome = run_millrace(
      on_input("--only grows",
               {contender("grows", "printf '137\\t1\\t1\\n' >> '{input}'; {millrace} reference flow '{input}'")}));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("has changed since this sweep began"));
}

TEST_F(Sweep, ChecksTheFirstOfTwoRunsToo) {
  const Outcome outcome = run_millrace(
      on_input("--two-run --warmup 0 --runs 2 --skip millrace",
               {contender("counted", "echo >> $0/runs; cat $1"), contender("late", "mkdir $0/once || cat $1")}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(read_file(folder_ / "runs"), "\n\n\n\n");
  EXPECT_GT(setting("counted").samples.at(1).first_seconds, 0);
  EXPECT_EQ(setting("late").status, Status::wrong);
}

TEST_F(Sweep, SweepsACommandOverTheAxesThatItNames) {
  const Outcome outcome = run_millrace(on_input(
      "--processes 1,2 --threads 1,3 --runs 1 --warmup 0 --skip millrace",
      {contender("mine", "test -s '{input}' && test ! -e {output} && cp $1 {output} && touch $0/t{threads}{x}")}));
  ASSERT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_EQ(load_results(out_).settings.size(), 2);
  EXPECT_THAT(names_in(folder_.path()), ElementsAre("in put.txt", "out", "right.txt", "t1{x}", "t3{x}"));
}

TEST_F(Sweep, HoldsACommandToTheOrderAskedFor) {
  EXPECT_EQ(
      run_millrace(on_input("--sort total --runs 1", {contender("by-key", "cat $1"), contender("by-total", "tac $1")}))
          .status,
      1);
  EXPECT_EQ(setting("by-key").status, Status::wrong);
  EXPECT_EQ(setting("by-total").status, Status::ok);
  EXPECT_EQ(setting("millrace").status, Status::ok);
}

TEST_F(Sweep, HandsOnTheOptionsOfGenerateAndRun) {
  for (const char* words : {"access --size 20kB --files 3 --compress gz --bad-lines 5% --top 4",
                            "flow --rows 500 --partitioner prefix --combiner off --split-size 4k",
                            "apache --rows 500 --job group --key client,status --sum bytes --count"}) {
    const Outcome outcome = run_millrace(arguments(words, split_words("--threads 1 --runs 1 --warmup 0 --overwrite")));
    EXPECT_EQ(outcome.status, 0) << words << outcome.out << outcome.err;
  }
}

TEST_F(Sweep, RunsTheJobThatADescriptionDeclares) {
  const Outcome outcome = run_millrace(
      arguments("--rows 500 --partitions 2 --runs 1", {testing::source_path("docs/examples/orders.toml")}));
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(join_words(setting("millrace").command), HasSubstr(" run group "));
}

TEST_F(Sweep, EvictsTheInputOrSaysThatItCannot) {
  struct statfs disk{};
  ASSERT_EQ(statfs(input_.c_str(), &disk), 0);
  EXPECT_EQ(run_millrace(on_input("--cache cold --threads 1 --runs 1")).status, disk.f_type == TMPFS_MAGIC ? 2 : 0);
}

TEST_F(Sweep, RefusesMistakesBeforeTouchingTheFolder) {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"flow --processes 1,,2", "--processes has an empty value"},
      {"flow --threads ''", "--threads has an empty value"},
      {"flow --threads 0", "--threads"},
      {"flow --rows 1k,1000", "twice"},
      {"flow --combiner maybe", "--combiner"},
      {"flow --skew uniform,zipf:x", "zipf"},
      {"flow --partitioner prefix --partitions 2,6", "needs 6 partitions"},
      {"flow --command nameless", "NAME=COMMAND"},
      {"flow --command millrace=true", "two contenders"},
      {"flow --files 2 --command 'one=cat {input}'", "{inputs}"},
      {"flow --baseline nobody", "nobody"},
      {"flow --threshold 5", "5%"},
      {"flow --only nothing", "nothing"},
      {"flow --input -", "only once"},
      {"no-such-dataset", "no-such-dataset"},
  };
  for (const auto& [words, message] : mistakes) {
    const Outcome outcome = run_millrace(arguments(words));
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(run_millrace(arguments("flow --threads 1,7 --dry-run")).out, HasSubstr("run flow --threads 7"));
  EXPECT_THAT(names_in(folder_.path()), ElementsAre("in put.txt", "right.txt"));
}

// The samples are made up and the sweep is resumed with nothing left to run, so that no clock decides the verdict.
TEST_F(Sweep, FailsOnASlowdownAgainstTheBaseline) {
  ASSERT_EQ(run_millrace(on_input("--runs 2 --skip millrace", {contender("old", "cat $1"), contender("new", "cat $1")}))
                .status,
            0);
  Results results = load_results(out_);
  for (Sample& sample : results.settings.at(0).samples) sample.seconds = 1.0;
  for (Sample& sample : results.settings.at(1).samples) sample.seconds = 1.2;
  save_results(results, out_);
  const auto status_with = [&](const std::string& gate) {
    return run_millrace(on_input("--resume --runs 2 --skip millrace " + gate,
                                 {contender("old", "cat $1"), contender("new", "cat $1")}))
        .status;
  };
  EXPECT_EQ(status_with("--baseline old"), 1);
  EXPECT_EQ(status_with("--baseline old --threshold 25%"), 0);
  EXPECT_EQ(status_with("--baseline new"), 0);
}

TEST(Words, SplitAsAShellDoesAndJoinBack) {
  const Arguments words = split_words(R"(awk  -F'\t' '{print "a", $1}' "it's \"x\" \n" a\ b '' $HOME)");
  EXPECT_THAT(words, ElementsAre("awk", "-F\\t", "{print \"a\", $1}", "it's \"x\" \\n", "a b", "", "$HOME"));
  EXPECT_EQ(split_words(join_words(words)), words);
  EXPECT_ANY_THROW(split_words("a 'b"));
}

}  // namespace
}  // namespace millrace::bench
