#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/options.h"
#include "engine/base/quantity.h"

namespace millrace {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Quantity, CountsArePowersOfTenAndWhole) {
  EXPECT_EQ(parse_count("10k", "n"), 10'000);
  EXPECT_EQ(parse_count("2.5M", "n"), 2'500'000);
  EXPECT_EQ(parse_count("18446744073709551615", "n"), UINT64_MAX);
  for (const char* text :
       {"", ".", "k", "-1", "1.5", "1.2.3", "1e3", "1kB", "1 k", "18446744073709551616", "99999999T"}) {
    EXPECT_THAT([&] { parse_count(text, "--rows"); }, ThrowsMessage<Error>(HasSubstr("--rows"))) << text;
  }
}

TEST(Quantity, SizesAreDecimalOnlyWithABareB) {
  EXPECT_EQ(parse_size("500MB", "s"), 500'000'000);
  EXPECT_EQ(parse_size("256MiB", "s"), 256 << 20);
  EXPECT_EQ(parse_size("256m", "s"), 256 << 20);
  EXPECT_EQ(parse_size("1.5k", "s"), 1536);
  for (const char* text : {"", "MB", "-1M", "1X", "99999999T"}) EXPECT_THROW(parse_size(text, "s"), Error) << text;
}

TEST(Quantity, RealsAreFinite) {
  EXPECT_DOUBLE_EQ(parse_real("5%", "r"), 0.05);
  for (const char* text : {"", "%", "nan", "inf", "1x"}) EXPECT_THROW(parse_real(text, "r"), Error) << text;
}

TEST(Quantity, IsPrintedForPeople) {
  EXPECT_EQ(format_count(1'002'003), "1,002,003");
  EXPECT_EQ(format_size(999'499), "999 kB");
  EXPECT_EQ(format_size(999'500), "1 MB");
  EXPECT_EQ(counted(1, "file"), "1 file");
  EXPECT_EQ(counted(2, "process"), "2 processes");
}

TEST(Escape, KeepsTextAndSpellsOutTheRest) {
  EXPECT_EQ(escape("手机\t\x1b[2J\xff\xc2\x9b\xe6\x89"), "手机\\t\\x1b[2J\\xff\\xc2\\x9b\\xe6\\x89");
  EXPECT_EQ(quote(std::string(61, 'a')), "'" + std::string(60, 'a') + "...'");
}

Options parsed(const Arguments& arguments) {
  Options options("usage", "examples");
  options.add_flag("flag", "").add_value("value,v", "V", "").add_list("list", "L", "");
  options.parse(arguments);
  return options;
}

TEST(Options, KeepOperandsAndListsInOrder) {
  const Options options = parsed({"a", "--list", "2", "-v", "-3", "-", "--list=1", "--", "--flag"});
  EXPECT_THAT(options.operands(), ElementsAre("a", "-", "--flag"));
  EXPECT_THAT(options.list("list"), ElementsAre("2", "1"));
  EXPECT_EQ(options.text("value"), "-3");
  EXPECT_FALSE(options.has("flag"));
}

TEST(Options, RefuseWhatIsUnknownShortenedRepeatedOrOutOfRange) {
  for (const Arguments& arguments : {Arguments{"--other"}, {"--val", "1"}, {"--value"}, {"-v", "1", "-v", "2"}}) {
    EXPECT_THROW(parsed(arguments), Error) << arguments.front();
  }
  const Options five = parsed({"-v", "5"});
  EXPECT_EQ(five.count("value", 5, 5), 5);
  EXPECT_THROW(five.count("value", 6), Error);
  EXPECT_THROW(five.count("value", 0, 4), Error);
  EXPECT_THAT([&] { five.choice("value", {"on", "off"}); }, ThrowsMessage<Error>(HasSubstr("on or off")));
}

}  // namespace
}  // namespace millrace
