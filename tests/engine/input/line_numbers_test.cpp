#include <gmock/gmock.h>

#include <set>

#include "engine/base/error.h"
#include "engine/base/options.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {
namespace {

using ::testing::HasSubstr;

constexpr size_t kLines = 300'000;

// A title, a header, blank lines and every kind of ending, all of which count as lines.
std::string text_with_bad_lines(const std::set<size_t>& bad) {
  std::string text = "\xef\xbb\xbfReport\r\nphone,up,down\n";
  for (size_t line = 3; line <= kLines; ++line) {
    text += bad.contains(line) ? "137,bad" + std::to_string(line) + ",1"
            : line % 100 == 7  ? " "
                               : "13700000001,2481,24681";
    text += line % 3 == 0 ? "\r\n" : line % 3 == 1 ? "\n" : "\r";
  }
  return text;
}

void expect_error(const std::string& inputs, const std::string& place, std::string_view piped = "") {
  for (const char* way : {"reference", "run --processes 1", "run --processes 4 --split-size 10KiB",
                          "run --processes 2 --threads 3 --split-size 100KiB"}) {
    const Outcome outcome = run_millrace(split_list(fmt::format("{} flow {}", way, inputs), ' '), piped);
    EXPECT_EQ(outcome.status, 2) << way;
    EXPECT_EQ(outcome.out, "") << way;
    EXPECT_THAT(outcome.err, HasSubstr(place)) << way;
  }
}

TEST(LineNumbers, AreRightInTheLastSplitAndInStreams) {
  const TempFolder folder;
  const std::string text = text_with_bad_lines({kLines - 1});
  const std::string place = fmt::format(":{0}: field 2 (up), 'bad{0}'", kLines - 1);
  expect_error(folder.write("in", text), "in" + place);
  expect_error(folder.write("in.gz", run_command({"gzip", "-1"}, text).out), "in.gz" + place);
  expect_error("-", "stdin" + place, text);
}

TEST(LineNumbers, NameTheFirstBadLineWhateverTheWorkers) {
  const TempFolder folder;
  std::set<size_t> bad;
  for (size_t line = kLines / 2; line < kLines; line += 50) bad.insert(line);
  const std::string first = folder.write("first", text_with_bad_lines(bad));
  expect_error(first + " " + folder.write("second", "137 x 1\n"), fmt::format("first:{}:", kLines / 2));
  expect_error(first + " " + folder.write("ambiguous", "who,b,a\n137,1,2\n"), fmt::format("first:{}:", kLines / 2));
}

TEST(LineNumbers, AreKeptInOrderWithSkippedLines) {
  const TempFolder folder;
  const std::string input = folder.write("in", text_with_bad_lines({3, 100'000, 100'001, kLines}));
  std::string expected;
  for (const size_t line : {size_t{3}, size_t{100'000}, size_t{100'001}, kLines}) {
    expected += fmt::format("{0}:{1}\tfield 2 (up), 'bad{1}', is not a number\t137,bad{1},1\n", input, line);
  }
  run_millrace({"run", "flow", input, "--bad-lines", "skip", "--split-size", "10KiB", "-o", folder / "out"});
  EXPECT_EQ(read_file(folder / "out/_bad-lines"), expected);
}

TEST(LineNumbers, ComeWithTheFilesNameEscaped) {
  const TempFolder folder;
  expect_error(folder.write("a\x1b[2J\nb", "137 1 2\n137 \xff 2\n"), "a\\x1b[2J\\nb:2: field 2 (up), '\\xff'");
}

}  // namespace
}  // namespace millrace::testing
