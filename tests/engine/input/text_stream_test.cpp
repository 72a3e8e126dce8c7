#include "engine/input/text_stream.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <random>

#include "engine/base/error.h"
#include "engine/input/settle.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Source source_at(const std::string& path) { return list_sources({path}).at(0); }

std::string rest_of(TextStream& stream, size_t step = 5000) {
  std::string text;
  std::string buffer(step, '\0');
  while (const size_t got = stream.read_some(buffer)) text.append(buffer, 0, got);
  return text;
}

std::string text_of(const Source& source, size_t step = 5000) {
  TextStream stream(source);
  return rest_of(stream, step);
}

std::string random_text(size_t size) {
  std::mt19937 random(1);
  std::string text;
  while (text.size() < size) text += std::to_string(random()) + '\n';
  return text;
}

struct Format {
  std::string program;
  std::string suffix;
};

class Archive : public ::testing::TestWithParam<Format> {
 protected:
  // From a named file, so that gzip's header holds a name.
  std::string compress(std::string_view text) const {
    return run_command({GetParam().program, "-c", folder_.write("plain", text)}).out;
  }
  Source save(std::string_view bytes) const { return source_at(folder_.write("in" + GetParam().suffix, bytes)); }

  TempFolder folder_;
};

TEST_P(Archive, JoinsMembersWhateverTheReadSize) {
  const std::string text = random_text(200'000);
  const Source source = save(compress(text) + compress("") + compress("end"));
  for (const size_t step : {1, 7, 1 << 20}) EXPECT_TRUE(text_of(source, step) == text + "end") << step;
}

TEST_P(Archive, MembersMayStartAnywhereInARead) {
  const std::string member = compress("abcd\n");
  std::string archive;
  std::string text;
  while (archive.size() < 2'500'000 && (GetParam().program == "gzip" || text.size() < 10'000)) {
    archive += member;
    text += "abcd\n";
  }
  EXPECT_TRUE(text_of(save(archive)) == text);
}

TEST_P(Archive, CutOffAnywhereIsAnError) {
  const std::string member = compress(random_text(100));
  for (size_t size = 0; size < 2 * member.size(); ++size) {
    if (size == member.size()) continue;
    EXPECT_THAT([&] { text_of(save((member + member).substr(0, size))); }, ThrowsMessage<Error>(HasSubstr("cut off")))
        << size;
  }
}

TEST_P(Archive, DamageIsAnError) {
  const std::string whole = compress(random_text(5000));
  std::string flipped = whole;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& bytes : {flipped, whole + random_text(100), random_text(100)}) {
    EXPECT_THAT([&] { text_of(save(bytes)); }, ThrowsMessage<Error>(HasSubstr("damaged")));
  }
}

TEST_P(Archive, WithoutItsSuffixIsNamed) {
  const Source source = source_at(folder_.write("in.txt", compress("abc")));
  EXPECT_THAT([&] { text_of(source); }, ThrowsMessage<Error>(HasSubstr(GetParam().program + " data")));
}

TEST_P(Archive, MayHoldUtf16) { EXPECT_EQ(text_of(save(compress("\xff\xfeh\0i\0"s))), "\xef\xbb\xbfhi"); }

INSTANTIATE_TEST_SUITE_P(, Archive,
                         ::testing::Values(Format{"gzip", ".GZ"}, Format{"bzip2", ".bz2"}, Format{"zstd", ".zst"}),
                         [](const auto& info) { return info.param.program; });

TEST(Utf16, PairsMaySpanReads) {
  const TempFolder folder;
  std::string bytes = "\xfe\xff";
  std::string text = "\xef\xbb\xbf";
  for (int i = 0; i < 40'000; ++i) {
    bytes += "\xd8\x3d\xde\x00"s;
    text += "\xf0\x9f\x98\x80";
  }
  const Source source = source_at(folder.write("in", bytes));
  EXPECT_FALSE(TextStream(source).is_mappable());
  for (const size_t step : {1, 5, 1 << 20}) EXPECT_TRUE(text_of(source, step) == text);
  bytes.pop_back();
  EXPECT_THAT([&] { text_of(source_at(folder.write("in", bytes))); }, ThrowsMessage<Error>(HasSubstr("cut off")));
}

TEST(TextStream, ReadsAFileAsItWasListed) {
  const TempFolder folder;
  const Source source = source_at(folder.write("in", "abc"));
  File::open(source.path, O_WRONLY | O_APPEND).write("def");
  EXPECT_EQ(text_of(source), "abc");
  TextStream opened(source);
  ASSERT_EQ(truncate(source.path.c_str(), 1), 0);
  EXPECT_THAT([&] { rest_of(opened); }, ThrowsMessage<Error>(HasSubstr("truncated")));
  EXPECT_THAT([&] { text_of(source); }, ThrowsMessage<Error>(HasSubstr("truncated")));
  ASSERT_EQ(rename(folder.write("other", "abc").c_str(), source.path.c_str()), 0);
  EXPECT_THAT([&] { text_of(source); }, ThrowsMessage<Error>(HasSubstr("replaced")));
}

TEST(TextStream, WaitsOnAPipeOnlyWhenItHoldsNothing) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const File reader(ends[0], "reader");
  const File writer(ends[1], "writer");
  TextStream stream(source_at("/dev/fd/" + std::to_string(reader.descriptor())));
  writer.write("0123456789ab");
  EXPECT_EQ(stream.peek(3), "0123456789ab");
  EXPECT_EQ(stream.waits_on(), -1);
  stream.skip(12);
  EXPECT_GE(stream.waits_on(), 0);
  EXPECT_EQ(stream.source_bytes_read(), 12);
}

TEST(Sources, ComeInByteOrderAndSurviveLoops) {
  const TempFolder folder;
  for (const char* name : {"b", "B", "a/z", "a/_SUCCESS", ".git/x", "empty/.keep"}) folder.write(name, "");
  for (const auto& [target, link] : {std::pair{"..", "a/up"}, {"self", "self"}, {"a", "latest"}}) {
    ASSERT_EQ(symlink(target, (folder / link).c_str()), 0);
  }
  std::vector<std::string> names;
  for (const Source& source : list_sources({folder.path(), folder / "empty"})) names.push_back(source.name);
  EXPECT_THAT(names, ElementsAre(folder / "B", folder / "a/z", folder / "b"));
}

TEST(Settle, LeavesAUsersJobEveryLineButTheStatedHeader) {
  const TempFolder folder;
  InputRules rules;
  rules.header_lines = 2;
  // The second CRLF spans the first read.
  const std::string header = "\xef\xbb\xbf\r\n" + std::string(8186, 'x') + "\r\n";
  TextStream stream(source_at(folder.write("in", header + "\nphone,up,down\n")));
  const Layout layout = settle_layout(stream, rules, "in");
  EXPECT_EQ(layout.splitting, Splitting::whole_line);
  EXPECT_EQ(layout.header_bytes, header.size());
  EXPECT_EQ(rest_of(stream), "\nphone,up,down\n");
}

TEST(Settle, ReadsLittleOfAnEndlessLine) {
  InputRules rules;
  rules.job = JobKind::flow;
  TextStream stream(source_at("/dev/zero"));
  settle_layout(stream, rules, "zero");
  EXPECT_LT(stream.peek(0).size(), kLongestLine + (1 << 20));
}

}  // namespace
}  // namespace millrace::testing
