#include <gmock/gmock.h>

#include "engine/base/options.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

// The reference judges the engine, so its own answers here are worked out by arithmetic alone.
namespace millrace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Outcome reference(const std::string& job, std::string_view input) {
  return run_millrace(split_list("reference " + job + " -", ' '), input);
}

TEST(Reference, GroupHasAColumnForEachOptionInOrder) {
  const std::string input = "b x -5 p\na y 2 q\nb x -7 r\n";
  EXPECT_EQ(reference("group --key 1,2 --max 3 --list 4 --count --min 3 --sum 3", input).out,
            "a\ty\t2\tq|\t1\t2\t2\nb\tx\t-5\tp|r|\t2\t-7\t-12\n");
  EXPECT_EQ(reference("group --key 1 --sort total", input).out, "a\nb\n");
  EXPECT_EQ(reference("group --key 1 --list 4 --sum 3 --top 1", input).out, "b\tp|r|\t-12\n");
}

TEST(Reference, OnlyAFinalSumCanOverflow) {
  const std::string past = "k 9223372036854775807\nk 1\n";
  EXPECT_EQ(reference("group --key 1 --sum 2", past + "k -2\n").out, "k\t9223372036854775806\n");
  EXPECT_THAT(reference("group --key 1 --sum 2", past).err, HasSubstr("key 'k'"));
  EXPECT_THAT(reference("group --key 1 --sum 2", "k -9223372036854775808\nk -1\n").err, HasSubstr("key 'k'"));
  EXPECT_THAT(reference("flow", "137 9223372036854775807 1\n").err, HasSubstr("key '137'"));
}

TEST(Reference, TopPicksBeforePartitioningAndSorting) {
  const std::string input = "d 2\nc 2\nb 9\na 1\ne 3\n";
  EXPECT_EQ(reference("group --key 1 --sum 2 --top 3", input).out, "b\t9\ne\t3\nc\t2\n");
  EXPECT_EQ(reference("group --key 1 --sum 2 --top 3 --sort total-asc", input).out, "c\t2\ne\t3\nb\t9\n");
  EXPECT_EQ(reference("group --key 1 --sum 2 --top 3 --sort key --partitioner prefix:e,a", input).out,
            "e\t3\nb\t9\nc\t2\n");
}

TEST(Reference, KeepsSkippedLinesBesideTheParts) {
  const TempFolder folder;
  const Outcome outcome =
      reference("flow --bad-lines skip --partitions 2 -o " + folder / "out", "137 1 2\r\n\r\n137 x 2");
  EXPECT_THAT(outcome.err, HasSubstr("separator blanks"));
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("_SUCCESS", "_bad-lines", "part-r-00000", "part-r-00001"));
  EXPECT_EQ(read_file(folder / "out/_bad-lines"), "stdin:3\tfield 2 (up), 'x', is not a number\t137 x 2\n");
}

}  // namespace
}  // namespace millrace::testing
