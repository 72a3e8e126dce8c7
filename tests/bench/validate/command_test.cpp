#include <unistd.h>

#include "bench/csv.h"
#include "engine/base/file.h"
#include "tests/bench/validate/checking.h"
#include "tests/support/process.h"

namespace millrace::testing {
namespace {

using ::testing::HasSubstr;

class Command : public ::testing::Test {
 protected:
  // Runs in the test's folder. Words are split at spaces.
  Outcome run(std::string_view words, std::string_view input = "") const {
    Process process(millrace_command(split_list(words, ' ')), [&] {
      if (chdir(folder_.path().c_str()) != 0) _exit(99);
    });
    process.send(input);
    return process.finish();
  }

  void expect(int status, std::string_view words, const std::string& text = "") const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, status) << words << "\n" << outcome.out << outcome.err;
    EXPECT_THAT(status == 2 ? outcome.err : outcome.out, HasSubstr(text)) << words;
  }

  TempFolder folder_;
};

TEST_F(Command, AcceptsWhatHadoopWrote) {
  ASSERT_EQ(symlink(source_path("tests/cases/hadoop").c_str(), (folder_ / "h").c_str()), 0);
  expect(0, "validate h/call-hash-3 --job call --input h/call.txt --partitioner hash --sort key", "right");
  expect(0, "validate h/flow-hash-7 --job flow --input h/flow.txt --partitions 7");
  expect(0, "validate h/access-hash-4 --job access --input h/access.txt --partitions 4");
  expect(0, "validate h/flow-prefix --job flow --expected h/flow-hash-7 --partitioner prefix");
  expect(1, "validate h/flow-prefix --job flow --expected h/flow-hash-7 --partitioner hash", "misplaced");
  expect(1, "validate h/flow-hash-7 --job flow --input h/flow.txt --partitions 6", "expected only 6 parts");
}

TEST_F(Command, GradesManyOutputs) {
  folder_.write("in", "110\t1\t2\n");
  folder_.write("ann", "110,1,2,3\n");
  folder_.write("=1+1", "110,1,2,4\n");
  const Outcome outcome = run("validate ann =1+1 absent --job flow --input in --csv marks.csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ::testing::StartsWith("ann     right  1 key\n"
                                                 "=1+1    WRONG  1 wrong key\n"
                                                 "absent  WRONG  cannot open absent"));
  EXPECT_THAT(
      read_file(folder_ / "marks.csv"),
      HasSubstr("\nann,right,1,0,0,0,0,0,0,0,0,,\n\"'=1+1\",wrong,1,0,0,0,1,0,0,0,0,1 wrong key,\"wrong '110'"));
}

TEST_F(Command, ReadsSparksFoldersArchivesAndStdin) {
  folder_.write("in", "110\t1\t2\n120\t3\t4\n");
  folder_.write("spark/part-00000-1f-c000.csv", "phone,up,down,total\n120,3,4,7\n");
  const std::string part = folder_.write("spark/part-00002-1f-c000.csv", "phone,up,down,total\n110,1,2,3\n");
  for (const char* name : {"_SUCCESS", "_bad-lines", ".part-00000-1f-c000.csv.crc"}) {
    folder_.write(std::string("spark/") + name, "no line of the job");
  }
  ASSERT_EQ(run_command({"gzip", part}).status, 0);
  expect(0, "validate spark --job flow --input in", "2 keys");
  expect(1, "validate spark --job flow --input in --partitions 3", "expected part 1 among 3 parts");
  EXPECT_EQ(run("validate - --job flow --expected spark", "110 1 2 3\n120 3 4 7\n").status, 0);
  EXPECT_EQ(run("validate - --job flow --expected spark", "110 1 2 3\n").status, 1);
  ASSERT_EQ(truncate((part + ".gz").c_str(), 30), 0);
  expect(1, "validate spark --job flow --input in", "csv.gz");
}

TEST_F(Command, NeedsEveryShardOnce) {
  expect(0, "generate call --rows 500 --bad-lines 0.1 --shard 1/2 -o a");
  expect(0, "generate call --rows 500 --bad-lines 0.1 --shard 2/2 --compress zst -o b");
  expect(0, "generate call --rows 500 --bad-lines 0.1 --shard 2/2 --seed 2 -o other");
  expect(0, "reference call a b --bad-lines skip -o out");
  expect(0, "reference call a --bad-lines skip -o half");
  expect(0, "validate out --dataset b a");
  expect(1, "validate half --dataset a --dataset b", "missing '");
  expect(2, "validate half --dataset a", "shard 2/2 is missing");
  expect(2, "validate out --dataset a b a", "the same shard");
  expect(2, "validate out --dataset a other", "not shards of one dataset");
}

TEST_F(Command, ChecksADatasetsOwnJob) {
  const std::string columns = R"(
    version = 1
    separator = ","
    column = [
      { name = "city", type = "choice", values = ["New York", "Paris, TX"] },
      { name = "user", type = "key", pattern = "u#", count = 3 },
      { name = "gain", type = "choice", values = ["x"] },
      { name = "change", type = "integer", min = 0, max = 0 },
    ]
    [job]
    key = ["city", "user"]
    sums = ["change"]
  )";
  const std::string job = "reference group --header 0 --separator , --key 1,2 ";
  folder_.write("counted.toml", columns + "count = true\nlist = \"gain\"");
  expect(0, "generate counted.toml --rows 200 -o counted");
  expect(0, job + "--count --sum 4 --list 3 counted -o out");
  expect(0, "validate out --dataset counted", "6 keys");

  // Every sum is zero, so the digest of an empty output would match.
  folder_.write("zeros.toml", columns);
  folder_.write("empty", "");
  expect(0, "generate zeros.toml --rows 200 -o zeros");
  expect(0, job + "--sum 4 zeros -o zeros-out");
  expect(0, "validate zeros-out --dataset zeros", "6 keys");
  expect(1, "validate empty --dataset zeros", "6 missing keys");
}

TEST_F(Command, ChecksTheTopOfADataset) {
  expect(0, "generate flow --rows 500 -o data");
  expect(0, "reference flow data --top 5 --partitions 2 -o out");
  expect(0, "validate out --dataset data --top 5 --partitioner hash", "5 keys");
  expect(1, "validate out --dataset data --top 6", "1 missing key");
  expect(1, "validate out --dataset data", "missing keys");
}

TEST_F(Command, TroubleIsNotAVerdict) {
  expect(0, "generate flow --rows 10 -o data");
  folder_.write("out", "110\t1\t2\t3\n");
  folder_.write("twice", "110\t1\t2\t3\n110\t1\t2\t3\n");
  folder_.write("unbalanced", "110\t1\t2\t4\n");
  expect(2, "validate out", "one of --dataset");
  expect(2, "validate --dataset data out", "no OUTPUT");
  expect(2, "validate absent --dataset data", "cannot open absent");
  expect(2, "validate out --input data", "need --job");
  expect(2, "validate out --dataset data --job call", "answer of the flow job");
  expect(2, "validate out --dataset data --key 1", "--key");
  expect(2, "validate out --dataset .", "_manifest.json");
  expect(2, "validate out --job flow --expected twice", "twice:2");
  expect(2, "validate unbalanced --job flow --expected unbalanced", "not up + down");
  expect(2, "validate out --job flow --input data --scratch absent", "scratch");
}

TEST(CsvCell, KeepsTextAsText) {
  EXPECT_EQ(csv_cell("a b"), "a b");
  EXPECT_EQ(csv_cell("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
  for (const std::string formula : {"=A1", "+1", "-1", "@x", " =A1", "\t=A1"}) {
    EXPECT_EQ(csv_cell(formula), "\"'" + formula + "\"");
  }
}

}  // namespace
}  // namespace millrace::testing
