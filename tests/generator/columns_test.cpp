#include <numeric>
#include <set>

#include "generator/columns/spelling.h"
#include "tests/generator/support.h"

namespace millrace::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::MatchesRegex;

std::set<std::string> distinct(const Strings& values) { return {values.begin(), values.end()}; }

TEST(Sequence, SpellsNumbersOfEveryLengthAndSign) {
  for (int64_t power = 1;; power *= 10) {
    for (const int64_t start : {power - 2, -power}) {
      EXPECT_THAT(column_values("type = 'sequence', step = 2, start = " + std::to_string(start), "--rows 2"),
                  ElementsAre(std::to_string(start), std::to_string(start + 2)));
    }
    if (power == 1'000'000'000'000'000'000) break;
  }
  EXPECT_THAT(column_values("type = 'sequence', start = 5, step = -123456789012", "--rows 2"),
              ElementsAre("5", "-123456789007"));
}

TEST(Timestamp, FollowsTheCalendar) {
  const std::string column = "type = 'timestamp', start = 2024-02-29T01:59:59.5+02:00, ";
  EXPECT_THAT(column_values(column + "step = '400ms'", "--rows 3"),
              ElementsAre("2024-02-28T23:59:59Z", "2024-02-28T23:59:59Z", "2024-02-29T00:00:00Z"));
  EXPECT_THAT(column_values(column + "step = '400ms', format = '%S.%L%%'", "--rows 3"),
              ElementsAre("59.500%", "59.900%", "00.300%"));
  EXPECT_THAT(column_values(column + "step = '2d', format = '%d/%b/%Y %z'", "--rows 2"),
              ElementsAre("28/Feb/2024 +0000", "01/Mar/2024 +0000"));
  EXPECT_THAT(column_values(column + "step = '1h', format = 'unix'", "--rows 2"),
              ElementsAre("1709164799", "1709168399"));
  EXPECT_THAT(column_values(column + "format = 'unix-ms'", "--rows 2"), ElementsAre("1709164799500", "1709164800500"));
}

TEST(Key, EachSpellingGivesExactlyTheKeysAskedFor) {
  const std::vector<std::pair<std::string, std::string>> shapes{
      {"spelling = 'phone'", "1[3-9][0-9]{9}"},
      {"spelling = 'ipv4'", "[1-9][0-9]{0,2}(\\.[0-9]{1,3}){3}"},
      {"spelling = 'ipv6'", "2[0-9a-f]{3}(:[0-9a-f]{4}){7}"},
      {"spelling = 'mac'", "[0-9A-F]{2}(-[0-9A-F]{2}){5}"},
      {"spelling = 'uuid'", "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"},
      {"pattern = 'a-long-prefix-\\#^?%#'", "a-long-prefix-#[A-Z][a-z][0-9a-f][0-9]"},
      {"pattern = '##############################'", "[0-9]{30}"},
  };
  for (const auto& [spelling, shape] : shapes) {
    const auto keys = distinct(column_values("type = 'key', " + spelling, "--rows 6000 --keys 300"));
    EXPECT_EQ(keys.size(), 300U) << spelling;
    EXPECT_THAT(keys, Each(MatchesRegex(shape)));
  }
}

TEST(Key, FillsASpellingToItsCapacity) {
  for (const char* skew : {"uniform", "hot:1:0.001"}) {
    const Strings keys =
        column_values("type = 'key', pattern = '?##'", std::string("--rows 50k --keys 2600 --skew ") + skew);
    EXPECT_EQ(distinct(keys).size(), 2600U);
  }
}

// Too many to count, so this checks the permutation itself, where rounding would hurt most.
TEST(Key, StaysAPermutationAtTheLargestCapacity) {
  constexpr int64_t kCapacity = 1'000'000'000'000'000;
  const auto spelling = generator::Spelling::pattern("###############");
  ASSERT_EQ(spelling.capacity(), uint64_t{kCapacity});
  generator::Cells cells{};
  std::iota(cells.number.begin(), cells.number.end(), kCapacity - generator::kBatchRows);
  cells.number[0] = 0;
  cells.number[1] = 1;
  std::vector<char> buffer = generator::batch_buffer(spelling.slot_size());
  spelling.spell_ranks(generator::kBatchRows, buffer.data(), cells);
  const auto key = [&](size_t i) { return std::stoll(std::string(cells.text[i])); };
  const int64_t stride = (key(1) - key(0) + kCapacity) % kCapacity;
  EXPECT_EQ(std::gcd(stride, kCapacity), 1);
  for (size_t i = 0; i < generator::kBatchRows; ++i) {
    EXPECT_EQ(key(i), static_cast<int64_t>((key(0) + __int128{stride} * cells.number[i]) % kCapacity));
  }
}

TEST(Key, DefaultsToATenthOfTheRowsAndAtMostAMillion) {
  const auto keys = [](const char* dataset, const char* options) {
    return generator::plan_dataset(dataset, generator::parse_generate_options(words_of(options))).recipe.keys;
  };
  EXPECT_EQ(keys("flow", ""), 1000U);
  EXPECT_EQ(keys("flow", "--rows 3"), 1U);
  EXPECT_EQ(keys("access", "--rows 1G"), 1'000'000U);
  EXPECT_EQ(keys("call", ""), 100'000'000U);
}

TEST(Columns, JoinMixAndSurround) {
  EXPECT_THAT(
      column_values("type = 'join', prefix = '<', suffix = '>', parts = ['n', { type = 'sequence' }]", "--rows 2"),
      ElementsAre("<n1>", "<n2>"));
  const Strings mixed =
      column_values("type = 'mix', parts = ['x', 'y', { type = 'sequence', weight = 2 }]", "--rows 20k");
  for (size_t i = 0; i < mixed.size(); ++i) {
    ASSERT_TRUE(mixed[i] == "x" || mixed[i] == "y" || mixed[i] == std::to_string(i + 1)) << mixed[i];
  }
  EXPECT_NEAR(std::ranges::count(mixed, "x"), 5000, 250);
  EXPECT_NEAR(std::ranges::count(mixed, "y"), 5000, 250);
  EXPECT_NEAR(std::ranges::count(column_values("type = 'text', value = 'v', empty = 0.3", "--rows 20k"), ""), 6000,
              250);
}

TEST(Columns, QuoteOnlyWhatNeedsIt) {
  const std::string column = R"(type = 'choice', values = ['plain', 'a,b', 'say "hi"'])";
  EXPECT_THAT(distinct(column_values(column, "--rows 50")), ElementsAre(R"("a,b")", R"("say ""hi""")", "plain"));
  EXPECT_THAT(distinct(column_values(column + ", quote = 'never'", "--rows 50")),
              ElementsAre("a,b", "plain", R"(say "hi")"));
  EXPECT_THAT(column_values("type = 'sequence', quote = 'always'", "--rows 1"), ElementsAre(R"("1")"));
}

TEST(Columns, CopyLongValuesWhole) {
  const std::string value(1000, 'v');
  EXPECT_THAT(column_values("type = 'text', prefix = 'p', value = '" + value + "'", "--rows 300"), Each("p" + value));
}

TEST(Header, TopsEveryFile) {
  const char* toml =
      "separator = ';'\nline_end = \"\\r\\n\"\nheader = true\n"
      "column = [{ name = 'n', type = 'sequence' }, { name = 'a;b', type = 'text', value = 'x' }]";
  const Generated data = generated_from(toml, "--rows 2 --files 2");
  EXPECT_EQ(data.text, "n;\"a;b\"\r\n1;x\r\nn;\"a;b\"\r\n2;x\r\n");
  EXPECT_EQ(data.manifest.rows, 2U);
}

}  // namespace
}  // namespace millrace::testing
