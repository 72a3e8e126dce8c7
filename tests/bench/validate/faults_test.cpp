#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <functional>

#include "engine/base/file.h"
#include "engine/base/staged_folder.h"
#include "tests/bench/validate/checking.h"
#include "tests/support/process.h"

namespace millrace::testing {
namespace {

using ::testing::HasSubstr;
using Fields = std::vector<std::string>;
using Lines = std::vector<Fields>;
using Parts = std::vector<Lines>;

void succeed(const Arguments& arguments) {
  const Outcome outcome = run_millrace(arguments);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
}

void add_to(std::string& number, int64_t amount) { number = std::to_string(std::stoll(number) + amount); }

// A generated dataset and its right output in three parts, to be spoiled and checked in each of the three ways.
class Sample {
 public:
  explicit Sample(const std::string& job) : job_(job_from({job, "--partitions", "3"})) {
    succeed({"generate", job, "--rows", "600", "-o", folder_ / "data"});
    succeed({"reference", job, folder_ / "data", "--partitions", "3", "-o", folder_ / "right"});
    for (uint32_t part = 0; part < 3; ++part) {
      Lines& lines = parts_.emplace_back();
      for (const std::string& line : split_list(read_file(folder_ / "right/" + part_name(part)), '\n')) {
        if (!line.empty()) lines.push_back(split_list(line, '\t'));
      }
    }
  }

  // An emptied part is not written.
  void expect(const std::string& cause, const std::function<void(Parts&)>& spoil, bool check_shape = false) const {
    Parts parts = parts_;
    spoil(parts);
    const TempFolder output;
    for (uint32_t part = 0; part < parts.size(); ++part) {
      std::string text;
      for (const Fields& fields : parts[part]) text += fmt::format("{}\n", fmt::join(fields, "\t"));
      if (!text.empty()) output.write(part_name(part), text);
    }
    const Demands demands = check_shape ? Demands::all_of(job_.output) : Demands{};
    const auto matches = ::testing::MatchesRegex(cause);
    EXPECT_EQ(Validator::from_dataset({folder_ / "data"}).check(output.path(), demands, false).right, cause.empty());
    EXPECT_THAT(Validator::from_dataset({folder_ / "data"}).check(output.path(), demands).cause, matches);
    EXPECT_THAT(Validator::from_input(job_, {folder_ / "data"}).check(output.path(), demands).cause, matches);
    EXPECT_THAT(Validator::from_output(job_, folder_ / "right").check(output.path(), demands).cause, matches);
  }

 private:
  TempFolder folder_;
  JobSpec job_;
  Parts parts_;
};

TEST(Faults, InFlowValues) {
  const Sample sample("flow");
  for (size_t column = 1; column <= 3; ++column) {
    sample.expect("1 wrong key", [&](Parts& parts) { add_to(parts[1][2][column], 1); });
  }
  sample.expect("1 wrong key", [](Parts& parts) { std::swap(parts[0][0][1], parts[0][0][2]); });
  sample.expect("2 wrong keys", [](Parts& parts) { std::swap(parts[0][0][0], parts[0][1][0]); });
  sample.expect("1 extra key", [](Parts& parts) { parts[2].push_back({"19999999999", "1", "2", "3"}); });
  sample.expect("1 extra key", [](Parts& parts) { parts[2].push_back({"19999999999", "0", "0", "0"}); });
}

TEST(Faults, AKeySplitOverTwoLines) {
  const Sample sample("flow");
  const auto split_off = [](Fields& line) {
    add_to(line[1], -1);
    add_to(line[3], -1);
    return Fields{line[0], "1", "0", "1"};
  };
  sample.expect("1 repeated key", [&](Parts& parts) { parts[0].insert(parts[0].begin(), split_off(parts[0][0])); });
  sample.expect("1 repeated key", [&](Parts& parts) { parts[0].push_back(split_off(parts[0][0])); });
  sample.expect("1 repeated key", [&](Parts& parts) {
    parts[1].push_back(split_off(parts[0][0]));
    std::ranges::sort(parts[1]);
  });
}

TEST(Faults, InCallers) {
  const Sample sample("call");
  const auto longest = [](Parts& parts) -> Fields& {
    return *std::ranges::max_element(parts[0], {}, [](const Fields& line) { return line[1].size(); });
  };
  const size_t item = std::string_view("123456789|").size();
  sample.expect("", [&](Parts& parts) {
    std::string& list = longest(parts)[1];
    list = list.substr(item) + list.substr(0, item);
  });
  sample.expect("1 wrong key", [&](Parts& parts) { longest(parts)[1].erase(0, item); });
  sample.expect("1 wrong key", [&](Parts& parts) { longest(parts)[1] += longest(parts)[1].substr(0, item); });
  sample.expect("2 wrong keys", [](Parts& parts) { std::swap(parts[1][0][1], parts[2][0][1]); });
  sample.expect("1 unreadable line", [](Parts& parts) { parts[1].push_back({"999", ""}); });
}

TEST(Faults, InKeysAndPartsOfEveryJob) {
  for (const char* job : {"flow", "access", "call"}) {
    SCOPED_TRACE(job);
    const Sample sample(job);
    const auto move_a_key = [](Parts& parts) {
      parts[1].push_back(parts[0].back());
      parts[0].pop_back();
      std::ranges::sort(parts[1]);
    };
    const auto reverse = [](Parts& parts) { std::ranges::reverse(parts[2]); };
    sample.expect("", [](Parts&) {}, true);
    sample.expect("", move_a_key);
    sample.expect("1 misplaced key", move_a_key, true);
    sample.expect("", reverse);
    sample.expect("[0-9]+ unsorted lines", reverse, true);
    sample.expect("1 missing key", [](Parts& parts) { parts[0].pop_back(); });
    sample.expect("1 repeated key", [](Parts& parts) { parts[0].push_back(parts[0].back()); });
    sample.expect("[0-9]+ missing keys, 1 file fault", [](Parts& parts) { parts[1].clear(); });
    sample.expect("[0-9]+ missing keys", [](Parts& parts) { parts.pop_back(); });
    sample.expect("[0-9]+ missing keys, 1 file fault", [](Parts& parts) { parts.pop_back(); }, true);
  }
}

// Large enough for several byte ranges, and for several passes in a megabyte.
TEST(LargeOutput, IsCheckedAcrossRangesInLittleMemory) {
  const TempFolder folder;
  succeed({"generate", "flow-short", "--rows", "200k", "--keys", "1G", "-o", folder / "data"});
  succeed({"reference", "flow", folder / "data", "-o", folder / "right"});
  const std::string right = read_file(folder / "right/part-r-00000");
  Validator validator = Validator::from_dataset({folder / "data"}, {1 << 20, folder.path()});
  Demands sorted;
  sorted.sort = SortOrder::key;
  EXPECT_EQ(validator.check(folder / "right", sorted).lines, std::ranges::count(right, '\n'));

  // The only fall in the keys is where the second range starts.
  const size_t range_size = 4 << 20;
  ASSERT_GT(right.size(), range_size);
  const size_t cut = right.find('\n', right.size() - range_size) + 1;
  for (size_t slack = 0; slack < 3; ++slack) {
    std::string turned = right.substr(cut);
    turned.insert(0, range_size + slack - 1 - turned.size(), '\n');
    EXPECT_EQ(validator.check(folder.write("turned", turned + right.substr(0, cut)), sorted).cause, "1 unsorted line");
  }

  Fields first = split_list(right.substr(0, right.find('\n')), '\t');
  const std::string rest = right.substr(right.find('\n'));
  const std::string split = fmt::format("{0}\t{1}\t0\t{1}{3}{0}\t0\t{2}\t{2}\n", first[0], first[1], first[2], rest);
  EXPECT_EQ(validator.check(folder.write("split", split)).cause, "1 repeated key");

  const Verdict unexplained = validator.check(folder.write("short", rest));
  EXPECT_FALSE(unexplained.right);
  EXPECT_THAT(unexplained.cause, HasSubstr("raise --memory"));
}

TEST(Dataset, WhoseFilesAreGoneOrChangedStillGivesTheVerdict) {
  const TempFolder folder;
  succeed({"generate", "access", "--rows", "100", "-o", folder / "data"});
  succeed({"reference", "access", folder / "data", "-o", folder / "right"});
  Validator validator = Validator::from_dataset({folder / "data"});
  const std::string wrong = folder.write("wrong", "1.2.3.4\t1\n");
  const std::string data = folder.write("data/part-00000.txt", "1.2.3.4 app site\n");
  EXPECT_THAT(validator.check(wrong).cause, HasSubstr("have changed"));
  ASSERT_EQ(std::remove(data.c_str()), 0);
  EXPECT_THAT(Validator::from_dataset({folder / "data"}).check(wrong).cause, HasSubstr("cannot open"));
  EXPECT_TRUE(validator.check(folder / "right").right);
}

}  // namespace
}  // namespace millrace::testing
