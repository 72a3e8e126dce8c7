#include <gmock/gmock.h>

#include <algorithm>

#include "engine/base/options.h"
#include "engine/input/numbers.h"
#include "engine/input/shapes.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

// What each kind of file means. Every example goes through both the engine and the reference.
namespace millrace::testing {
namespace {

using namespace std::string_literals;

std::vector<Outcome> outcomes_of(std::string_view job, std::string_view text) {
  const TempFolder folder;
  std::vector<Outcome> outcomes;
  for (const char* command : {"reference", "run"}) {
    Arguments arguments = split_list(job, ' ');
    arguments.insert(arguments.begin(), command);
    arguments.push_back(folder.write("in", text));
    outcomes.push_back(run_millrace(arguments));
  }
  return outcomes;
}

// The output, with '=' for tabs and '/' for line endings.
::testing::AssertionResult gives(std::string_view job, std::string_view text, std::string_view expected) {
  for (Outcome& outcome : outcomes_of(job, text)) {
    std::ranges::replace(outcome.out, '\t', '=');
    std::ranges::replace(outcome.out, '\n', '/');
    if (outcome.status != 0 || outcome.out != expected)
      return ::testing::AssertionFailure() << outcome.out << outcome.err;
  }
  return ::testing::AssertionSuccess();
}

::testing::AssertionResult refuses(std::string_view job, std::string_view text, std::string_view words) {
  for (const Outcome& outcome : outcomes_of(job, text)) {
    if (outcome.status != 2 || outcome.err.find(words) == std::string::npos) {
      return ::testing::AssertionFailure() << outcome.out << outcome.err;
    }
  }
  return ::testing::AssertionSuccess();
}

std::string repeat(std::string_view text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Numbers, AreExactInEverySpelling) {
  const std::vector<std::pair<std::string, int64_t>> spellings{{"+5", 5},
                                                               {"007", 7},
                                                               {"12.0", 12},
                                                               {"12.", 12},
                                                               {"12.0000", 12},
                                                               {"2.481E+03", 2481},
                                                               {"2500e-2", 25},
                                                               {"-0", 0},
                                                               {"0e999999999999", 0},
                                                               {repeat("0", 30) + "1", 1},
                                                               {"9223372036854775807", INT64_MAX},
                                                               {"9.223372036854775807e18", INT64_MAX},
                                                               {"-9223372036854775808", INT64_MIN}};
  for (const auto& [text, expected] : spellings) {
    int64_t value = -1;
    EXPECT_EQ(parse_number(text, value), NumberFault::none) << text;
    EXPECT_EQ(value, expected) << text;
  }
}

TEST(Numbers, NameTheirFault) {
  const std::vector<std::pair<NumberFault, std::vector<std::string>>> faults{
      {NumberFault::not_a_number, {"", "-", ".", "e5", "1e", "0x10", "1 000", "+-1", "12kB", "inf"}},
      {NumberFault::ambiguous, {"1,000", "1.000", "1,5", "1.234,00"}},
      {NumberFault::not_whole, {"1.5", "1e-1", "9007199254740993.01"}},
      {NumberFault::too_large, {"9223372036854775808", "-9223372036854775809", "18446744073709551616", "1e19"}}};
  int64_t value = 0;
  for (const auto& [fault, texts] : faults) {
    for (const std::string& text : texts) EXPECT_EQ(parse_number(text, value), fault) << text;
  }
}

TEST(Shapes, TellKeysFromOtherText) {
  for (const char* key : {"110", "+86 137-0000", "(010) 1", "*100#"})
    EXPECT_TRUE(has_shape(key, KeyShape::phone)) << key;
  for (const char* key : {"", "-", "Total", "1.37E+10", "1,2"}) EXPECT_FALSE(has_shape(key, KeyShape::phone)) << key;
  for (const char* key : {"10.0.0.1", "999.0.0.001", "::1", "::ffff:1.2.3.4", "fe80::1%eth0", "localhost", "a-1.b2"}) {
    EXPECT_TRUE(has_shape(key, KeyShape::address)) << key;
  }
  for (const char* key :
       {"", "1.2.3", "1.2.3.", "1.2.3.4.5", "1.2.3.4444", "10:05:03", "host", "a..b", "a.1", "::1%a b"}) {
    EXPECT_FALSE(has_shape(key, KeyShape::address)) << key;
  }
}

TEST(Quotes, FollowCsvOnlyAroundAWholeField) {
  EXPECT_TRUE(gives("call", "\"Lee, \"\"A\"\"\" , \"110\"\n\"x\"y,110\n\"z,110\n", "110=Lee, \"A\"|\"x\"y|\"z|/"));
  EXPECT_TRUE(gives("call", "\"a\" 110\n", "110=\"a\"|/"));
  EXPECT_TRUE(gives("flow", "137,1,2\n\"\",\"\"\n", "137=1=2=3/"));
}

TEST(Keys, HoldNoTabAndListsNoBar) {
  EXPECT_TRUE(refuses("access --key 2", "1.2.3.4,a\n1.2.3.4,b\tc\n", "in:2: field 2 (address), 'b\\tc', holds a tab"));
  EXPECT_TRUE(refuses("call", "1,110\na|b,110\n", "in:2: field 1 (caller), 'a|b', holds a bar"));
  EXPECT_TRUE(refuses("group --key 1 --list 2", "k,a\nk,c\nk,a|b\n", "in:3:"));
}

TEST(Separator, IsNotTheCommaInANumber) { EXPECT_TRUE(refuses("call", "151,710\t10,086\n", "'10,086'")); }

TEST(Flow, FirstRecordFixesTheLayout) {
  EXPECT_TRUE(refuses("flow", "137 1 2\n1 137 a b 1 2 200\n", "in:2:"));
  EXPECT_TRUE(refuses("flow", "1 137 a b 1 2 200\n137 1 2\n", "in:2:"));
  EXPECT_TRUE(gives("flow --bad-lines skip", "137 x 2\n1 137 a b 1 2 200\n", "137=1=2=3/"));
  EXPECT_TRUE(refuses("flow", "137 1 2 3\n137 1 2 4\n", "in:2: field 4"));
}

TEST(Flow, NamingAFieldLiftsOnlyItsCheck) {
  EXPECT_TRUE(gives("flow --key 3", "1 137 a b 1 2 200\n", "a=1=2=3/"));
  EXPECT_TRUE(refuses("flow --key 3", "1 137 a b 1 2 200\n1 137 a b 1 2 ok\n", "in:2:"));
  EXPECT_TRUE(gives("flow --up 5 --down 6", "1 137 a b 1 2 ok\n", "137=1=2=3/"));
  EXPECT_TRUE(refuses("flow --up 3 --down 2", "137 1 2\nTotal 1 2\n", "in:2:"));
  EXPECT_TRUE(gives("flow --key 4", "137 1 2 bob\n", "bob=1=2=3/"));
  EXPECT_TRUE(refuses("flow --key 0", "137 1 2\n", "there is no field '0'"));
}

TEST(Header, NamesChooseTheColumns) {
  EXPECT_TRUE(gives("flow", "MSISDN\tDown_Flow [B]\tUP FLOW\n137\t1\t2\n", "137=2=1=3/"));
  EXPECT_TRUE(gives("flow", "# phone download (B) upload (B)\n137 1 2\n", "137=2=1=3/"));
  EXPECT_TRUE(gives("flow", "phone down up\n137\t1\t2\n", "137=2=1=3/"));
  EXPECT_TRUE(gives("flow --header 2", "Report 2024\nphone,down,up\n137,1,2\n", "137=2=1=3/"));
  EXPECT_TRUE(gives("flow --key name", "name,down,up\nbob,1,2\n", "bob=2=1=3/"));
  EXPECT_TRUE(gives("flow", "down;note;up;phone\n1;a,b;2;137\n", "137=2=1=3/"));
  EXPECT_TRUE(gives("access", "site app IP\na.com QQ 1.2.3.4\n", "1.2.3.4=1/"));
  EXPECT_TRUE(gives("flow", "phone,down,up\n" + repeat(",,\n", 300) + "137,1,2\n", "137=2=1=3/"));
}

TEST(Header, TitlesThatHoldTheNamesChooseNothing) {
  EXPECT_TRUE(gives("access", "Visits by IP\n1.2.3.4 QQ a.com\n", "1.2.3.4=1/"));
  EXPECT_TRUE(gives("call", "Calls from May to July\n1 110\n", "110=1|/"));
}

TEST(Header, DoubtfulNamesAreRefused) {
  EXPECT_TRUE(refuses("flow", "Phone Number Download Upload\n137 1 2\n", "in:2:"));
  EXPECT_TRUE(refuses("flow", "phone,up (packets),up (bytes),down\n137,1,2,9\n", "fields 2 and 3"));
  EXPECT_TRUE(refuses("flow --bad-lines skip", "who,b,a\n137,x\n137,1,2\n", "in:1: the header is ambiguous"));
  EXPECT_TRUE(refuses("group --key town", "city,n\nRome,1\n", "in:1: no header names a field 'town'"));
}

TEST(Header, ShiftedRowsAreBad) {
  EXPECT_TRUE(refuses("flow", "phone,up,down\n137,1,2\n137,1,2,3\n", "in:3:"));
  EXPECT_TRUE(refuses("group --key 1 --sum 2", "name,n\nbob,1\nal,1,000\n", "in:3:"));
  EXPECT_TRUE(refuses("flow", "phone host up down n\n137 a 1 2 3\n137 1 2 3\n", "in:3:"));
  EXPECT_TRUE(gives("access", "ip,url\n1.2.3.4,/a,b\n", "1.2.3.4=1/"));
  EXPECT_TRUE(gives("flow", "phone,up,down,note\n137,1,2\n137,1,2,\n", "137=2=4=6/"));
}

TEST(Header, FootersAndBrokenRowsAreBad) {
  EXPECT_TRUE(refuses("group --key city", "city,n\nRome,1\n(1 row)\n", "in:3:"));
  EXPECT_TRUE(refuses("group --key city", "city,note,n\nRome,\"one\ntwo\",5\n", "in:2:"));
  EXPECT_TRUE(gives("group --key city", "city,n\nRome,\n", "Rome/"));
}

TEST(Header, LongLayoutKeepsItsChecks) {
  const std::string start = "id,phone,ip,app,host,up,down,status\n1,137,a,b,c,1,2,200\n";
  EXPECT_TRUE(gives("flow", start + "2,137,a,b,1,2,200\n", "137=2=4=6/"));
  EXPECT_TRUE(refuses("flow", start + "2,137,a,b,c,1,2\n", "in:3:"));
  EXPECT_TRUE(refuses("flow", start + "2,137,a,b,c,1,000,2,200\n", "in:3:"));
}

TEST(Header, NeverTakesData) {
  EXPECT_TRUE(gives("access --key 1", "hello\nclient\nworld\n", "client=1/hello=1/world=1/"));
  EXPECT_TRUE(gives("access --key 1", "hello\nworld\na.com\n", "a.com=1/hello=1/world=1/"));
  EXPECT_TRUE(gives("group --key 1 --count", "bob,n/a\nal,1\n", "al=1/bob=1/"));
  EXPECT_TRUE(refuses("group --key 1 --sum 2", "bob,NULL\nal,1\n", "in:1:"));
  EXPECT_TRUE(refuses("group --key 1 --sum 2", "bob,lots\nal,1\nbob,2\n", "in:1:"));
  EXPECT_TRUE(refuses("group --key name --count", "bob,x\nname,y\nal,z\n", "--header"));
  EXPECT_TRUE(refuses("flow", repeat("title\n", 11) + "137 1 2\n", "in:11:"));
}

TEST(Header, RepeatedIsABadLine) {
  EXPECT_TRUE(refuses("flow", "phone,up,down\n137,1,2\nphone,up,down\n", "in:3:"));
  EXPECT_TRUE(refuses("group --key city --count", "city,n\nRome,1\ncity,n\n", "in:3: the line repeats the header"));
  EXPECT_TRUE(refuses("group --key n --count",
                      "\xef\xbb\xbf"
                      "city,n\nRome,1\n\xef\xbb\xbf"
                      "city,n\n",
                      "in:3:"));
  EXPECT_TRUE(refuses("group --key 1 --header 2", "All my fine towns\ncity land\nRome Italy\ncity land\n", "in:4:"));
  EXPECT_TRUE(gives("group --key 1 --header 1", "Rome 1\nRome 1\n", "Rome/"));
  EXPECT_TRUE(gives("group --key city --count", "city,n\ncity,1\n", "city=1/"));
}

TEST(Group, FindsAHeaderOverNumbers) {
  EXPECT_TRUE(gives("group --key 1 --sum 2", "Sales\nname,n\nbob,-3\nbob,1\n", "bob=-2/"));
  EXPECT_TRUE(gives("group --key 1 --count", "name,day\nbob,2024-01-01\n", "bob=1/"));
  EXPECT_TRUE(gives("group --key 1 --sum 2", "name,n\n", ""));
  EXPECT_TRUE(gives("group --key 1 --count", "Who,,What,\nname,town,n,m\nbob,Rome,1,2\n", "bob=1/"));
}

TEST(Group, AsksAboutAFirstLineThatCouldBeARecord) {
  const std::string codes = "SW1A,London\n10115,Berlin\n75001,Paris\n";
  EXPECT_TRUE(refuses("group --key 1 --count", codes, "in:1: the line could be a header or a record"));
  EXPECT_TRUE(gives("group --key 1 --header 0", codes, "10115/75001/SW1A/"));
  EXPECT_TRUE(gives("group --key 1 --sum 2", "name,q1\nbob,3\n", "bob=3/"));
  EXPECT_THAT(outcomes_of("group --key 1", "zip,city\n10115,Berlin\n")[1].err,
              ::testing::HasSubstr("1 header line passed over: 'zip,city'"));
}

TEST(Group, NeverAddsHalfOfANumberWithAThousandsComma) {
  EXPECT_TRUE(
      refuses("group --key 1 --sum 2", "Rome,1\nRome,-1,234\nOslo,3\n", "in:2: the line has more fields than most"));
  EXPECT_TRUE(refuses("group --key 1 --sum 3", repeat("Rome,1,2\n", 200) + "Rome,12,345.50,2\n", "in:201:"));
  EXPECT_TRUE(gives("group --key 1 --sum 2", "Rome,1\nRome,2,note\nRome,3\n", "Rome=6/"));
  EXPECT_TRUE(gives("group --key 1 --sum 2", "Rome,1,234\nRome,2,500\n", "Rome=3/"));
  EXPECT_TRUE(gives("group --key 1 --sum 2 --separator ,", "Rome,1\nRome,1,234\nRome,3\n", "Rome=5/"));
}

TEST(Joined, FilesMayEachStartWithAByteOrderMark) {
  const auto twice = [](const std::string& line) { return repeat("\xef\xbb\xbf" + line + "\r\n", 2); };
  EXPECT_TRUE(gives("group --key 1 --sum 2", twice("a,1"), "a=2/"));
  EXPECT_TRUE(gives("flow", twice("137\t1\t2"), "137=2=4=6/"));
  EXPECT_TRUE(gives("call", twice("7 110"), "110=7|7|/"));
}

TEST(Group, FindsTheSeparatorThatMakesATable) {
  EXPECT_TRUE(gives("group --key 1 --sum 2", "Lee, A;5\nLee, A;6\n", "Lee, A=11/"));
  EXPECT_TRUE(gives("group --key 1 --count", "a;1,5;3\na;2,5;4\n", "a=2/"));
  EXPECT_TRUE(gives("group --key 1 --count", "a,\"x;y;z\"\n", "a=1/"));
  EXPECT_TRUE(gives("group --key 3 --count", "10:00,5 x INFO\n", "INFO=1/"));
  EXPECT_TRUE(refuses("group --key 1 --count", "a,b;c\nd,e;f\n", "--separator"));
}

TEST(Group, ReadsOneColumnWholeOrNotAtAll) {
  EXPECT_TRUE(gives("group --key city --count", "city\nNew York\nRome\n", "New York=1/Rome=1/"));
  EXPECT_TRUE(refuses("group --key 1 --count", "Rome\nParis\nNew York\n", "in:3:"));
  EXPECT_TRUE(refuses("access --key 1", repeat("Rome\n", 200) + "New York\n", "in:201:"));
  EXPECT_TRUE(gives("group --key 1 --separator blanks", "Rome\nParis\nNew York\n", "New/Paris/Rome/"));
}

TEST(Group, MissingValuesAreBad) {
  EXPECT_TRUE(refuses("group --key 1 --sum 2", "a,1,x\na,,x\n", "in:2: field 2 (value) is empty"));
  EXPECT_TRUE(refuses("group --key 1 --sum=-1", "a,1,2\na,1,\n", "in:2:"));
  EXPECT_TRUE(refuses("group --key 1 --sum=-1", "7 1\n7\n", "in:2:"));
}

TEST(WebLog, HasNamedFields) {
  const std::string log =
      R"(1.2.3.4 - J Doe [1/May/2015:10:05:03 +0000] "GET /a b\"c HTTP/1.1" 200 10 "r" "A \"x\"; y\\" "extra"
::1 - - [1/May/2015:10:05:04 +0000] "-" 408 - "" "cut; of
1.2.3.4 - - [1/May/2015:10:05:03 +0000] "GET /" 200 5
)";
  EXPECT_TRUE(gives("group --key client --sum bytes --count", log, "1.2.3.4=15=2/::1=0=1/"));
  EXPECT_TRUE(gives("group --key method,path,status", log, R"(-=-=408/GET=/=200/GET=/a b\"c=200/)"));
  EXPECT_TRUE(gives("group --key referrer,agent", log, R"(-=-/-=cut; of/r=A \"x\"; y\\/)"));
  EXPECT_TRUE(gives("access --key time", log, "1/May/2015:10:05:03 +0000=2/1/May/2015:10:05:04 +0000=1/"));
  EXPECT_TRUE(gives("group --key 3 --count", log, "-=2/J=1/"));
  EXPECT_TRUE(refuses("group --key 1 --sum bytes", log, "all by name or all by number"));
  EXPECT_TRUE(refuses("group --key client", log + "a.com:80 1.2.3.4 - - [t] \"GET /\" 200 5\n", "in:4:"));
  EXPECT_TRUE(refuses("group --key status", log + "1.2.3.4 - - [t] \"GET /a\n", "in:4:"));
}

TEST(Limits, EndTheJobEvenWhenSkipping) {
  const std::string key(kLongestKey, '7');
  EXPECT_TRUE(gives("flow", key + " 1 2\n", key + "=1=2=3/"));
  EXPECT_TRUE(
      refuses("flow --bad-lines skip", "137 1 2\n7" + key + " 1 2\n", "in:2: the key is past the limit of 64 KiB"));
  const std::string line = "1.2.3.4," + std::string(kLongestLine - 8, 'x');
  EXPECT_TRUE(gives("access", "ip,note\r\n" + line + "\r\n", "1.2.3.4=1/"));
  EXPECT_TRUE(
      refuses("access --bad-lines skip", "1.2.3.4,x\n" + line + "x\n", "in:2: the line is past the limit of 16 MiB"));
}

TEST(Binary, IsNamedAndEscaped) {
  EXPECT_TRUE(refuses("group --key 1", "PK\x03\x04\x14\0"s, "save it as CSV"));
  for (const std::string& magic : {"ustar\0"s, "ustar  \0"s}) {
    const std::string tar = "a.log" + std::string(252, '\0') + magic + repeat("1.2.3.4 x\n", 50);
    EXPECT_TRUE(refuses("access --bad-lines skip", tar, "is a tar archive"));
  }
  EXPECT_TRUE(refuses("group --key 1", "a\0,\0001\0\n\0b\0"s, "UTF-16 without a byte order mark"));
  EXPECT_TRUE(
      refuses("flow", "137 1 2\n\x1b[2J\xff" + repeat("x", 500) + "\n", "'\\x1b[2J\\xff" + repeat("x", 55) + "...'"));
}

}  // namespace
}  // namespace millrace::testing
