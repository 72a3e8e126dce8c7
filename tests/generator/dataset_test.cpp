#include <fmt/core.h>

#include <set>

#include "engine/base/error.h"
#include "tests/generator/support.h"

namespace millrace::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::MatchesRegex;
using ::testing::ThrowsMessage;

std::string checksum(const std::string& dataset, const std::string& options) {
  const Generated data = generated(dataset, options);
  return fmt::format("{:016x} {:016x}", generator::hash_text(data.text), data.manifest.digest.back());
}

// Users keep a seed in place of the data, so these may change only with a release that says so.
TEST(Dataset, BytesAndDigestsArePinned) {
  EXPECT_EQ(checksum("flow", ""), "961fab87568a01bc 82144a0564ff2aad");
  EXPECT_EQ(checksum("flow-short", "--skew hot:5:0.5 --seed 7"), "76a9303be9ad1832 270255e11efd3820");
  EXPECT_EQ(checksum("access", "--keys 1M --skew zipf:1"), "efa063fc95862bf6 f63e7aa5e1e829c2");
  EXPECT_EQ(checksum("apache", ""), "0647aa8e3b8a3233 e08d33c7f5172168");
  EXPECT_EQ(checksum("call", "--bad-lines 1%"), "6e961c85b9d4353e 5db52c35c0a3c79e");
  EXPECT_EQ(checksum(source_path("docs/examples/orders.toml"), ""), "42e165a2f1cf4845 3b4cfc93b8dc4e84");
}

TEST(Dataset, RowsHaveTheirShape) {
  const std::string address = "[0-9]+(\\.[0-9]+){3}";
  const Strings shapes{
      "[0-9]{13}\t1[0-9]{10}\t[-0-9A-F]{17}:[-A-Z]+\t" + address + "\t[.a-z0-9]*\t[^\t]*(\t[0-9]+){4}\t[1-5][0-9]{2}",
      "1[0-9]{10}\t[1-9][0-9]*\t[0-9]+",
      address + " [A-Za-z]+ [.a-z0-9]+",
      address +
          R"( - [-a-z]+ \[[0-9]{2}/Jan/2024(:[0-9]{2}){3} \+0000] "[A-Z]+ /[^ ]+ HTTP/..." [0-9]{3} [0-9]+ "[^"]+" "[^"]+")",
      "1[0-9]{8} 1[0-9]+",
  };
  for (size_t i = 0; i < shapes.size(); ++i) {
    EXPECT_THAT(generated(kBuiltIns[i], "--rows 300").lines(), Each(MatchesRegex(shapes[i])));
  }
  EXPECT_EQ(std::ranges::count(generated("call", "--rows 300").text, '\r'), 300);
  std::set<std::string> prefixes;
  for (const std::string& line : generated("flow-short", "").lines()) prefixes.insert(line.substr(0, 3));
  EXPECT_THAT(prefixes, IsSupersetOf({"134", "135", "136", "137", "138"}));
}

TEST(Dataset, IsTheSameForAnyThreadsFilesAndShards) {
  const std::string options = "--rows 40001 --skew zipf:1.2 --bad-lines 2%";
  for (const std::string& dataset : kBuiltIns) {
    const Generated whole = generated(dataset, options, 1);
    const Generated split = generated(dataset, options + " --files 2", 5);
    EXPECT_TRUE(split.text == whole.text) << dataset;
    EXPECT_EQ(split.manifest.digest, whole.manifest.digest);
    Generated joined;
    for (const char* shard : {"1/3", "2/3", "3/3"}) {
      const Generated piece = generated(dataset, options + " --shard " + shard);
      EXPECT_EQ(piece.manifest.recipe, whole.manifest.recipe);
      joined.text += piece.text;
      joined.manifest.bad_lines += piece.manifest.bad_lines;
      generator::add_digest(joined.manifest.digest, piece.manifest.digest);
    }
    EXPECT_TRUE(joined.text == whole.text) << dataset;
    EXPECT_EQ(joined.manifest.digest, whole.manifest.digest);
    EXPECT_EQ(joined.manifest.bad_lines, whole.manifest.bad_lines);
    EXPECT_EQ(whole.manifest.bytes, whole.text.size());
    EXPECT_EQ(whole.manifest.rows, 40001U);
    EXPECT_FALSE(generated(dataset, options + " --seed 2").text == whole.text);
  }
}

TEST(Dataset, GoesToStdoutWithoutAFolder) {
  const Outcome outcome = run_millrace(words_of("generate flow --rows 20k --threads 3"));
  EXPECT_TRUE(outcome.out == generated("flow", "--rows 20k").text);
  EXPECT_THAT(outcome.err, HasSubstr("20,000 rows"));
}

TEST(Dataset, ComesOutTheSameFromItsPrintedDescription) {
  for (const std::string& dataset : kBuiltIns) {
    const Generated copy = generated_from(run_millrace({"generate", dataset, "--print-spec"}).out, "--bad-lines 1%");
    const Generated original = generated(dataset, "--bad-lines 1%");
    EXPECT_TRUE(copy.text == original.text) << dataset;
    EXPECT_EQ(copy.manifest.job, original.manifest.job);
  }
}

TEST(Dataset, FilesOfShardsAreNumberedInOneRun) {
  Strings files;
  for (const auto& file : generated("call", "--rows 4 --shard 2/2 --files 3").manifest.files) {
    files.push_back(fmt::format("{} {}", file.name, file.rows));
  }
  EXPECT_THAT(files, ElementsAre("part-00003.txt 0", "part-00004.txt 1", "part-00005.txt 1"));
  EXPECT_EQ(generated("flow", "--rows 0").manifest.digest, generator::Digest(3, 0));
}

TEST(Dataset, LandsWithinAHundredthOfItsSize) {
  for (const std::string& dataset : {kBuiltIns[0], kBuiltIns[4], source_path("docs/examples/orders.toml")}) {
    for (const uint64_t size : {20'000, 9'000'000}) {
      EXPECT_NEAR(generated(dataset, fmt::format("--size {} --skew hot:20:0.9", size)).text.size(), size, size / 100.0);
    }
  }
}

TEST(Dataset, FindsItsSizeWhenTheDescriptionNeedsManyKeys) {
  EXPECT_EQ(column_values("type = 'key', pattern = '####', skew = 'hot:500:0.5'", "--size 50kB").size(), 10'000U);
  EXPECT_EQ(column_values("type = 'text', value = 'abcd'", "--size 50kB").size(), 10'000U);
}

TEST(Dataset, CompressesToTheSameBytesOnAnyThreads) {
  for (const auto& [suffix, program] : {std::pair{"gz", "gzip"}, {"zst", "zstd"}}) {
    for (const std::string options : {"--rows 30k --files 2", "--rows 0"}) {
      const Generated packed = generated("flow", options + " --compress " + suffix, 1);
      EXPECT_TRUE(generated("flow", options + " --compress " + suffix, 3).text == packed.text);
      const Outcome unpacked = run_command({program, "-dc"}, packed.text);
      EXPECT_EQ(unpacked.status, 0);
      EXPECT_TRUE(unpacked.out == generated("flow", options).text);
      EXPECT_EQ(packed.manifest.bytes, unpacked.out.size());
      EXPECT_EQ(packed.manifest.files[0].name, std::string("part-00000.txt.") + suffix);
    }
  }
}

TEST(Manifest, RefusesOneThatIsMissingDamagedOrNewer) {
  const TempFolder temp;
  const auto read = [&] { generator::read_manifest(temp.path()); };
  EXPECT_THAT(read, ThrowsMessage<Error>(HasSubstr("has no _manifest.json")));
  for (const char* damaged : {"{", "[]", R"({"version": 1})"}) {
    temp.write("_manifest.json", damaged);
    EXPECT_THAT(read, ThrowsMessage<Error>(HasSubstr("is damaged")));
  }
  temp.write("_manifest.json", R"({"version": 2})");
  EXPECT_THAT(read, ThrowsMessage<Error>(HasSubstr("use a newer millrace")));
}

}  // namespace
}  // namespace millrace::testing
