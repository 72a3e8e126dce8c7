#include <millrace/words.h>

#include <sstream>

#include "engine/base/error.h"
#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

std::vector<Arguments> tunings() {
  return {{"--processes", "1"},
          {"--processes", "3", "--split-size", "5k"},
          {"--processes", "2", "--threads", "2", "--split-size", "30k", "--combiner", "off"},
          {"--memory", "16M", "--split-size", "50k"}};
}

void expect_under_every_tuning(const Arguments& job, const std::string& input, const std::string& expected) {
  const TempFolder folder;
  const std::string path = folder.write("input", input);
  for (const Arguments& tuning : tunings()) {
    SCOPED_TRACE(::testing::PrintToString(tuning));
    const Outcome outcome = run_command(job + tuning + Arguments{path});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("dead worker")));
    expect_same_text(outcome.out, expected);
  }
}

TEST(Library, ForEachWordEqualsAPlainLoop) {
  Dice dice(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    while (dice.below(12) > 0) text += dice.text(dice.below(dice.pick({3, 10, 140})), dice.pick({" \t", "a\xa0\x89!"}));
    std::vector<std::string> expected;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) expected.push_back(word);
    const std::vector<char> unpadded(text.begin(), text.end());
    std::vector<std::string> found;
    for_each_word({unpadded.data(), unpadded.size()}, [&](std::string_view word) { found.emplace_back(word); });
    ASSERT_EQ(found, expected) << text;
  }
}

TEST(Library, WordCountEqualsAMap) {
  Dice dice(2);
  std::string text = dice.text(200'000, "aabbc\xe4,\"  \t\n\r");
  text += dice.text(60'000, "ab ") + "\n" + dice.text(20'000, "abcdefghijklmnopqrstuvwxyz ");
  expect_under_every_tuning({built_program("tools/word_count")}, text, counted_words(text));
}

TEST(Library, AJobHasItsOwnValueAndPartitionerAndMayDropKeys) {
  Dice dice(3);
  std::string text;
  std::map<std::string, std::vector<int>> numbers;
  for (int line = 0; line < 5000; ++line) {
    const std::string name = dice.text(1 + dice.below(20), "abc");
    const int number = static_cast<int>(dice.below(2000)) - 1000;
    text += fmt::format("{} {}\n", name, number);
    for (size_t size = 1; size <= name.size(); ++size) numbers[name.substr(0, size)].push_back(number);
  }
  std::string expected;  // the parts go by first letter, so in key order
  for (const auto& [name, all] : numbers) {
    double sum = 0;
    for (const int number : all) sum += number;
    if (all.size() > 1) expected += fmt::format("{}\t{}\t{}\tmax\n", name, sum / all.size(), std::ranges::max(all));
  }
  expect_under_every_tuning(trial_job("means") + Arguments{"--partitions", "3"}, text, expected);
}

TEST(Library, TheFirstIntegerFieldIsTheTotal) {
  const Outcome outcome = run_command(trial_job("means") + Arguments{"-", "--top", "1"}, "a 5\na 5\nb 9\nb -8\n");
  EXPECT_EQ(outcome.out, "b\t0.5\t9\tmax\n");
}

TEST(Library, WithNoCombinerTheReducerSeesEveryValueInInputOrder) {
  Dice dice(4);
  std::string text;
  std::map<std::string, std::string> joined;
  for (int line = 0; line < 60'000; ++line) {
    const std::string key = dice.below(2) == 0 ? "hot" : std::to_string(dice.below(3000));
    const std::string value = dice.text(3, "abcdefgh|");
    text += key + ' ' + value + '\n';
    joined[key] += value;
  }
  std::string expected;
  for (const auto& [key, all] : joined) expected += fmt::format("{}\t{}\t{}\n", key, all.size() / 3, all);
  expect_under_every_tuning(trial_job("joined"), text, expected);
}

TEST(Library, TheLargestValuesAreReducedInPasses) {
  const std::string text = numbered_words(5000) + numbered_words(100);
  const TempFolder folder;
  const Outcome outcome = run_command(trial_job("wide") + Arguments{folder.write("input", text), "--memory", "16M"});
  expect_same_text(outcome.out, counted_words(text));
}

TEST(Library, ABadLineIsTreatedAsTheOptionSays) {
  const TempFolder folder;
  const std::string input = folder.write("input", "a 1\n\n\na 3\nwrong\na 2\n");
  const Outcome failed = run_command(trial_job("means") + Arguments{input});
  EXPECT_EQ(failed.status, 2);
  EXPECT_THAT(failed.err, HasSubstr(input + ":5: no number: 'wrong'"));
  EXPECT_THAT(failed.err, ::testing::Not(HasSubstr("--key")));

  const std::string stats = folder / "stats.json";
  run_command(trial_job("means") + Arguments{input, "--bad-lines", "skip", "-o", folder / "out", "--stats", stats});
  EXPECT_EQ(read_file(folder / "out/part-r-00000"), "a\t2\t3\tmax\n");
  EXPECT_EQ(read_file(folder / "out/_bad-lines"), input + ":5\tno number\twrong\n");
  EXPECT_EQ(statistic(stats, "LINESKIP"), 1);
}

TEST(Library, AnExceptionEndsTheJobWithItsMessage) {
  const TempFolder folder;
  for (const std::string step : {"map", "combine", "reduce", "partition"}) {
    const Outcome outcome =
        run_command(trial_job(step) + Arguments{"-", "--partitions", "2", "-o", folder / "out"}, "a throw throw\n");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("thrown from " + step));
    EXPECT_THAT(names_in(folder.path()), IsEmpty());
  }
}

TEST(Library, MistakesInAJobAreNamed) {
  const auto error_of = [](const std::string& job, const std::string& input) {
    const Outcome outcome = run_command(trial_job(job) + Arguments{"-", "--partitions", "2"}, input);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  };
  EXPECT_THAT(error_of("means", "c 1\nc 2\n"), HasSubstr("put 'c' in part 2"));
  EXPECT_THAT(error_of("none", std::string(70'000, 'k')), HasSubstr("64 KiB"));
  EXPECT_THAT(error_of("list-not-declared", "a\n"), HasSubstr("kListsTexts"));
  EXPECT_THAT(error_of("text-not-emitted", "a\n"), HasSubstr("kListsTexts"));
}

}  // namespace
}  // namespace millrace::testing
