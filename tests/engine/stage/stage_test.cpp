#include <gmock/gmock.h>

#include <cstdio>

#include "engine/base/options.h"
#include "tests/engine/stage/cluster.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Arguments operator+(Arguments words, const std::string& more) {
  for (const std::string& word : split_list(more, ' ')) words.push_back(word);
  return words;
}

class Stage : public ::testing::Test {
 protected:
  std::string generate(const std::string& words) const {
    EXPECT_EQ(run_millrace(Arguments{"generate", "-o", folder / "data", "--overwrite"} + words).status, 0);
    return folder / "data";
  }

  Arguments run_words(const std::string& job, const std::string& input, const std::string& name) const {
    return Arguments{"run", "-o", folder / name, "--overwrite", "--stats", folder / (name + ".json")} + job + input;
  }

  void expect_same_files(const std::string& one, const std::string& other) const {
    ASSERT_EQ(names_in(folder / one), names_in(folder / other));
    for (const std::string& name : names_in(folder / one)) {
      EXPECT_TRUE(read_file(folder / one + "/" + name) == read_file(folder / other + "/" + name)) << name;
    }
  }

  std::string counters(const std::string& name) const {
    const std::string stats = read_file(folder / (name + ".json"));
    const size_t start = stats.find("\"counters\"");
    return stats.substr(start, stats.find('}', start) - start);
  }

  // The same files and counters, or the same error.
  void expect_as_on_one_machine(const std::string& job, const std::string& input, const std::string& division) const {
    SCOPED_TRACE(job + " " + input + " " + division);
    const Outcome alone = run_millrace(run_words(job, input, "alone"));
    const Outcome staged = Cluster(run_words(job, input, "staged") + division).run();
    ASSERT_EQ(staged.status, alone.status) << staged.err;
    if (alone.status != 0) {
      EXPECT_EQ(staged.err, alone.err);
      return;
    }
    expect_same_files("alone", "staged");
    EXPECT_EQ(counters("alone"), counters("staged"));
  }

  Arguments small_job() const {
    return Arguments{"run", "flow", generate("flow --rows 3k"), "-o", folder / "out"} + "--task-size 100k";
  }

  TempFolder folder;
};

TEST_F(Stage, GivesTheFilesOfOneMachine) {
  const std::string data = generate("flow --rows 20k --keys 5k");
  for (const std::string job : {"flow", "flow --partitions 7 --combiner off", "flow --partitioner prefix --sort total",
                                "flow --top 50 --partitions 3", "flow --partitions 4 --processes 2 --threads 2",
                                "group --key 3,2 --count --min -2 --max -3 --list 5 --partitions 5"}) {
    expect_as_on_one_machine(job, data, "--task-size 700k");
  }
  expect_as_on_one_machine("access --partitions 40", generate("access --rows 30"), "--reduce-tasks 9");
}

TEST_F(Stage, KeepsLongListsInOrderInBoundedBlocksEvenWhenTheySpill) {
  const std::string data = generate("call --rows 900k");
  expect_as_on_one_machine("call --memory 16M", data, "--task-size 12M");
  expect_as_on_one_machine("call --partitions 3", data, "--task-size 4M");
  for (const Frame& block : Cluster(run_words("call", data, "staged")).run_first_stage()) {
    ASSERT_LE(block.body.size(), 257 << 10);
  }
}

TEST_F(Stage, ReadsEveryKindOfFileWhereverItIsCut) {
  for (const std::string name : {"header.csv", "long-bom-crlf-no-end.dat", "cr.txt", "utf16.txt", "two-members.txt.gz",
                                 "folder", "empty.txt", "header-only.csv", "bad-number.txt", "cut-off.txt.gz"}) {
    const std::string input = source_path("tests/cases/inputs/" + name);
    expect_as_on_one_machine("flow --partitions 2", input, "--task-size 47");
  }
  expect_as_on_one_machine("call --partitions 2", generate("call --rows 9k --files 9 --compress zst"),
                           "--task-size 99k");
  expect_as_on_one_machine("call", generate("call --rows 9k --files 5"), "--task-size 50k");
}

TEST_F(Stage, NumbersBadLinesThroughTheWholeFile) {
  const std::string data = generate("flow --rows 20k --files 2 --bad-lines 0.05%");
  expect_as_on_one_machine("flow --partitions 2", data, "--task-size 100k");
  EXPECT_THAT(names_in(folder.path()), ElementsAre("data"));
  expect_as_on_one_machine("flow --bad-lines skip --split-size 20k", data, "--task-size 300k");
  EXPECT_THAT(names_in(folder / "staged"), ::testing::Contains("_bad-lines"));
}

TEST_F(Stage, CommitsOneAttemptOfATaskThatRanTwice) {
  const Arguments words = small_job() + "--partitions 3";
  Cluster cluster(words);
  cluster.reduce(cluster.run_first_stage());
  EXPECT_EQ(cluster.run().status, 0);
  EXPECT_THAT(names_in(folder.path()), ElementsAre("data", "out"));
  ASSERT_EQ(run_millrace({"run", "flow", folder / "data", "--partitions", "3", "-o", folder / "alone"}).status, 0);
  expect_same_files("alone", "out");
  EXPECT_THAT(Cluster(words).finish({}).err, HasSubstr("already exists"));
}

TEST_F(Stage, WritesNothingWithoutEveryReport) {
  Cluster cluster(small_job() + "--partitions 3");
  Frames reports = cluster.reduce(cluster.run_first_stage());
  reports.pop_back();
  EXPECT_THAT(cluster.finish(reports).err, HasSubstr("task 2 has not reported"));
  EXPECT_EQ(Cluster(small_job()).finish({}).status, 2);
  EXPECT_THAT(names_in(folder.path()), ElementsAre("data"));
}

TEST_F(Stage, RefusesBlocksThatAreLostMixedDamagedOrForeign) {
  Cluster cluster(small_job());
  const Frames good = cluster.reduce_input(0, cluster.run_first_stage());
  for (size_t lost = 1; lost < good.size(); ++lost) {
    Frames input = good;
    input.erase(input.begin() + static_cast<ptrdiff_t>(lost));
    EXPECT_THAT(try_step("reduce", input).err, HasSubstr("lost data of map task"));
  }
  Frames input = good;
  input.push_back(step("map", {cluster.tasks[0]}).at(0));
  EXPECT_THAT(try_step("reduce", input).err, HasSubstr("two attempts"));
  input = good;
  input.back().body.back() ^= 1;
  EXPECT_THAT(try_step("reduce", input).err, HasSubstr("damaged"));
  input = good;
  input.back().body.front() ^= 1;
  EXPECT_THAT(try_step("reduce", input).err, HasSubstr("not the build that the driver runs"));
}

TEST_F(Stage, SaysWhatExecutorsCannotSee) {
  const Cluster cluster(small_job());
  ASSERT_EQ(std::rename((folder / "data").c_str(), (folder / "moved").c_str()), 0);
  EXPECT_THAT(try_step("map", {cluster.tasks[0]}).err, HasSubstr("cannot see the input " + folder / "data"));
  EXPECT_THAT(Cluster({"run", "flow", "-", "-o", folder / "piped"}).finish({}).err, HasSubstr("stdin is not a file"));
  EXPECT_THAT(Cluster({"run", "flow", folder / "moved"}).finish({}).err, HasSubstr("-o"));
}

TEST_F(Stage, GeneratesTheDatasetOfOneMachine) {
  generate("call --rows 10k --bad-lines 1% --files 6");
  Cluster cluster(Arguments{"generate", "-o", folder / "shards"} + "call --rows 10k --bad-lines 1% --tasks 6");
  cluster.run_first_stage("shard");
  EXPECT_EQ(cluster.finish(cluster.run_first_stage("shard")).status, 0);
  expect_same_files("data", "shards");
  EXPECT_THAT(names_in(folder.path()), ElementsAre("data", "shards"));
}

}  // namespace
}  // namespace millrace::testing
