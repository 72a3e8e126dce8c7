#include "tests/bench/validate/checking.h"

namespace millrace::testing {
namespace {

using ::testing::ElementsAre;
using Texts = std::initializer_list<std::string_view>;

void expect_verdicts(Checker checker, Texts right, Texts wrong) {
  for (const std::string_view text : right) EXPECT_EQ(checker.check(text).cause, "") << text;
  for (const std::string_view text : wrong) EXPECT_FALSE(checker.check(text).right) << text;
}

TEST(Spelling, Flow) {
  expect_verdicts({{"flow"}, "0137\t1\t2\n"},
                  {"0137\t1\t2\t3\n",
                   "0137\t1\t2\t3",
                   "0137,1,2,3\r\n",
                   "  0137   1  2   3 \n\n",
                   "0137, 1, 2, 3,",
                   "\xef\xbb\xbf"
                   "0137\t1\t2\t3\r\n",
                   "0137, up=1, down=2, sum=3",
                   "0137\tup: 1 down: 2 sum: 3",
                   "0137 up:1, down:2, sum:3",
                   "0137\tup = 1, down = 2, sum = 3",
                   "0137\tFlowBean{upFlow=1, downFlow=2, sumFlow=3}",
                   "0137\tFlowBean [up=1, down=2, sum=3]",
                   "Flow{phone='0137', up=1, down=2, sum=3}",
                   "('0137', (1, 2, 3))",
                   R"("0137","1","2","3")",
                   "\"0137\"\t1\t2\t3",
                   "phone=0137\t1\t2\t3",
                   "0137\t上行=1\t下行=2\t总=3",
                   "0137\t1.0\t2.0\t3.0",
                   "phone,sum(up),\"sum(down, 0)\",(sum(up) + sum(down))\n0137,1,2,3\n"},
                  {"", "137\t1\t2\t3", "0137\t1\t2\t4", "0137\t2\t1\t3", "0137\t1\t2", "0137\t1\t2\t3\t3",
                   "0137\t0\t1\t2\t3", "0137,1,,2,3", "0137 0 1 2 3", "0137\t1\t2\t3.5", "0137\t1.000\t2\t3",
                   "0137\t1\t2\t3x", "0137\t1\t2\t0:3", "0137\t-1\t2\t3", "0137\t1\t2\t18446744073709551619",
                   "0137\t1\t2\t3\ndone", "job is now running\n0137\t1\t2\t3", "0137,1,2,3\nphone,up,down,total"});
}

TEST(Spelling, AKeyMayHoldSpacesAndBrackets) {
  expect_verdicts({{"flow"}, "(010) 12 34\t1\t2\n"}, {"(010) 12 34\t1\t2\t3", "(010) 12 34,1,2,3", "(010) 12 34 1 2 3"},
                  {"(010) 12  34,1,2,3"});
  expect_verdicts({{"call"}, "Smith, J\t+86 110\nLee\t+86 110\n"},
                  {"+86 110\tLee|Smith, J|", "callee,callers\n+86 110,\"Smith, J|Lee\""}, {"+86 110\tLee|Smith|J|"});
}

TEST(Spelling, Call) {
  expect_verdicts({{"call"}, "7 110\n8 110\n7 110\n"},
                  {"110\t7|8|7|", "110\t8|7|7", "110,7|7|8|", "110 7|7|8", "110\t7,7,8", "110\t[7, 7, 8]",
                   "110,\"[7, 7, 8]\"", "callee=110, callers=7|7|8|", "110\tCallers{7|7|8|}",
                   "callee\tcallers\n110\t7|7|8", "column1,\"string_agg(column0, '|')\"\n110,7|7|8"},
                  {"110\t7|8|", "110\t7|8|8|", "110\t7||7|8|", "110\t7|7|8||", "110\t07|7|8|", "110\t", "110\t778|"});
}

TEST(Spelling, KeysThatLookDressedAreStillBytes) {
  expect_verdicts(
      {{"access", "--key", "1", "--separator", "blanks", "--header", "0"}, "a=b x\nb x\n\"b\" x\n\"b\" x\n"},
      {"\"b\"\t2\na=b\t1\nb\t1\n", "\"\"\"b\"\"\",2\na=b,1\nb,1\n"},
      {"b\t4\n", "b\t2\na=b\t1\n\"b\"\t1\n", "\"b\"\t2\nc=b\t1\nb\t1\n"});
  Checker checker({"access", "--key", "1", "--header", "0"}, "q=1\nq=2\n");
  EXPECT_THAT(described(checker.check("q=1\t1\nq=2\t5\n")), ElementsAre("wrong 'q=2': expected 1, found 5 (out:2)"));
}

TEST(Spelling, LabelsInAnotherOutputAreDataIfTheKeyIsAnyText) {
  const TempFolder folder;
  const std::string other = folder.write("other", "q=1\t5\n");
  Validator validator = Validator::from_output(job_from({"access", "--key", "7"}), other);
  EXPECT_TRUE(validator.check(other).right);
  EXPECT_FALSE(validator.check(folder.write("out", "page=1\t5\n")).right);
}

TEST(Spelling, Group) {
  const Arguments job{"group", "--separator", "tab",    "--header", "0",     "--key", "1,2",
                      "--min", "3",           "--list", "4",        "--sum", "3"};
  expect_verdicts({job, "New York\ta,b\t-5\tx y\nNew York\ta,b\t2\tz\n"},
                  {"New York\ta,b\t-5\tx y|z|\t-3", "New York,\"a,b\",-5,z|x y,-3"},
                  {"New York\ta,b\t5\tx y|z|\t-3", "New\tYork a,b\t-5\tx y|z|\t-3", "New York,a,b,-5,z|x y,-3",
                   "New York\ta,b\t-3\tx y|z|\t-5", "New York\ta,b\t-5\tx y|\t-3"});
}

TEST(Spelling, TheWholeRangeOfNumbers) {
  expect_verdicts(
      {{"group", "--header", "0", "--key", "1", "--sum", "2"},
       "a\t9223372036854775807\nb\t-9223372036854775807\nb\t-1\n"},
      {"a\t9223372036854775807\nb\t-9223372036854775808\n", "a,9223372036854775807\nb,-9223372036854775808\n"},
      {"a\t9223372036854775807\nb\t9223372036854775808\n"});
}

TEST(Spelling, AKeyWhoseValuesAreZeroCounts) {
  expect_verdicts({{"flow"}, "110\t0\t0\n"}, {"110\t0\t0\t0"}, {"", "120\t0\t0\t0", "110\t0\t0\t0\n110\t0\t0\t0"});
}

TEST(Order, TiesMayComeInAnyOrder) {
  Checker checker({"call"}, "1 10\n1 20\n2 20\n1 30\n");
  Demands demands;
  demands.sort = SortOrder::total;
  EXPECT_TRUE(checker.check("20\t1|2|\n30\t1|\n10\t1", demands).right);
  EXPECT_THAT(described(checker.check("10\t1|\n20\t1|2|\n30\t1|", demands)),
              ElementsAre("unsorted '20': found '20' (total 2) after '10' (total 1) (out:2)"));
  demands.sort = SortOrder::total_ascending;
  EXPECT_TRUE(checker.check("30\t1|\n10\t1|\n20\t1|2|", demands).right);
  demands.sort = SortOrder::key;
  EXPECT_EQ(checker.check("30\t1|\n10\t1|\n20\t1|2|", demands).cause, "1 unsorted line");
}

TEST(Top, AnyOfTheTiedKeysMayTakeTheLastPlace) {
  Checker checker({"flow"}, "1\t9\t0\n2\t5\t0\n3\t4\t1\n4\t1\t0\n");
  Demands demands;
  demands.top = 2;
  EXPECT_EQ(checker.check("1 9 0 9\n2 5 0 5", demands).cause, "");
  EXPECT_EQ(checker.check("1 9 0 9\n3 4 1 5", demands).cause, "");
  EXPECT_EQ(checker.check("1 9 0 9", demands).cause, "1 missing key");
  EXPECT_EQ(checker.check("1 9 0 9\n3 5 0 5", demands).cause, "1 wrong key");
  EXPECT_EQ(checker.check("1 9 0 9\n4 1 0 1", demands).cause, "1 missing key, 1 extra key");
  EXPECT_EQ(checker.check("2 5 0 5\n3 4 1 5", demands).cause, "1 missing key, 1 extra key");
  EXPECT_EQ(checker.check("1 9 0 9\n2 5 0 5\n3 4 1 5\n4 1 0 1", demands).cause, "2 extra keys");
  demands.top = 9;
  EXPECT_EQ(checker.check("1 9 0 9\n2 5 0 5\n3 4 1 5\n4 1 0 1", demands).cause, "");
}

TEST(Differences, ALongListIsShownByWhatDiffers) {
  Checker checker({"call"}, "1000000000000001 110\n1000000000000002 110\n1000000000000003 110\n");
  EXPECT_THAT(described(checker.check("110\t1000000000000001|1000000000000001|1000000000000003|")),
              ElementsAre("wrong '110': expected 3 items, found 3 items, lacking '1000000000000002', "
                          "with an extra '1000000000000001' (out:1)"));
}

TEST(Differences, AFloodOfOneKindHidesNoOther) {
  std::string output = "110\t1\t2\t4\n";
  for (int key = 1000; key < 1100; ++key) output += std::to_string(key) + "\t1\t1\t2\n";
  const Verdict verdict = Checker({"flow"}, "110\t1\t2\n").check(output + "\x01\n");
  EXPECT_EQ(verdict.cause, "100 extra keys, 1 wrong key, 1 unreadable line");
  const std::vector<std::string> lines = described(verdict);
  ASSERT_EQ(lines.size(), kMostListed);
  EXPECT_EQ(lines[0], "extra '1000': found 1 1 2 (out:2)");
  EXPECT_EQ(lines[18], "wrong '110': expected 1 2 3, found 1 2 4 (out:1)");
  EXPECT_EQ(lines[19], "unreadable: expected a key and 3 whole numbers, found '\\x01' (out:102)");
}

}  // namespace
}  // namespace millrace::testing
