#include "generator/digest.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "tests/generator/support.h"

namespace millrace::testing {
namespace {

using generator::Digest;
using generator::DigestSum;
using generator::hash_text;
using generator::kDigestModulus;

// The digest of a job's output: tab-separated lines, with the key's fields first.
Digest digest_of_output(const std::string& output, const generator::DeclaredJob& job) {
  std::vector<DigestSum> sums(job.values.size());
  for (const std::string& line : Generated{{}, output}.lines()) {
    const Strings fields = split_list(line, '\t');
    std::string key = fields[0];
    for (size_t i = 1; i < job.key_fields; ++i) key += "\t" + fields.at(i);
    for (size_t i = 0; i < sums.size(); ++i) {
      const std::string& value = fields.at(job.key_fields + i);
      if (job.values[i] != generator::ValueKind::list) {
        sums[i].add(hash_text(key), std::stoll(value));
        continue;
      }
      for (const std::string& item : split_list(value.substr(0, value.size() - 1), '|')) {
        sums[i].add_item(hash_text(key), hash_text(item));
      }
    }
  }
  return generator::finish_digest(sums);
}

TEST(Digest, IsExactModuloThePrime) {
  DigestSum sum;
  sum.add(5, -3);
  EXPECT_EQ(sum.value(), kDigestModulus - 15);
  DigestSum large;
  for (int i = 0; i < 1000; ++i) large.add(INT64_MAX, INT64_MAX);
  EXPECT_EQ(large.value(), __int128{INT64_MAX} * INT64_MAX % kDigestModulus * 1000 % kDigestModulus);
  Digest total{kDigestModulus - 1};
  generator::add_digest(total, {3});
  EXPECT_EQ(total, Digest{2});
}

TEST(Digest, HashSeesEveryByteAndTheLength) {
  std::set<uint64_t> hashes;
  size_t texts = 0;
  for (size_t size = 0; size < 50; ++size) {
    for (size_t changed = 0; changed <= size; ++changed, ++texts) {
      std::string text(size + 1, '\0');
      text[changed] = '\xe9';
      hashes.insert(hash_text(text.substr(0, size)));
    }
  }
  EXPECT_EQ(hashes.size(), texts);
}

TEST(Digest, EqualsThatOfTheFlowTotalsParsedBack) {
  const Generated data = generated("flow", "--rows 5000");
  std::map<std::string, std::pair<int64_t, int64_t>> totals;
  for (const std::string& line : data.lines()) {
    const Strings fields = split_list(line, '\t');
    totals[fields.at(1)].first += std::stoll(fields.at(8));
    totals[fields.at(1)].second += std::stoll(fields.at(9));
  }
  std::string output;
  for (const auto& [phone, bytes] : totals) {
    output += fmt::format("{}\t{}\t{}\t{}\n", phone, bytes.first, bytes.second, bytes.first + bytes.second);
  }
  EXPECT_EQ(digest_of_output(output, data.manifest.job.value()), data.manifest.digest);
}

// The reference must find exactly the damaged rows bad, and the digest must be that of its answer.
void expect_reference_agrees(const std::string& dataset, const std::string& options) {
  SCOPED_TRACE(dataset + " " + options);
  const TempFolder temp;
  generator::GenerateOptions wanted = generator::parse_generate_options(words_of(options));
  wanted.folder = temp / "data";
  const generator::Manifest manifest = generator::generate(dataset, wanted);
  const generator::DeclaredJob& job = manifest.job.value();
  EXPECT_NEAR(manifest.bad_lines, manifest.rows * wanted.bad_line_rate, manifest.rows * wanted.bad_line_rate / 5);
  Arguments command{"reference"};
  command.insert(command.end(), job.words.begin(), job.words.end());
  command.insert(command.end(), {temp / "data", "--bad-lines", "skip", "-o", temp / "out"});
  const Outcome outcome = run_millrace(command);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(digest_of_output(read_file(temp / "out/part-r-00000"), job), manifest.digest);
  if (manifest.bad_lines == 0) return;
  EXPECT_EQ(std::ranges::count(read_file(temp / "out/_bad-lines"), '\n'), manifest.bad_lines);
}

TEST(Digest, EqualsThatOfTheReferenceWithAndWithoutBadLines) {
  const TempFolder temp;
  Strings datasets = kBuiltIns;
  for (const std::string& name : kBuiltIns) {
    datasets.push_back(temp.write(name + ".toml", generator::read_description(name) + "# edited"));
  }
  datasets.push_back(source_path("docs/examples/orders.toml"));
  datasets.push_back(temp.write("awkward.toml", R"(
    separator = "-"
    line_end = "\r"
    column = [
      { name = "note", type = "choice", values = ["", '"', "a-b"] },
      { name = "id", type = "key", spelling = "uuid", count = 30 },
      { name = "kind", type = "choice", values = ['5" disk', "视频 网站", "x"] },
      { name = "change", type = "integer", min = -100_000_000_000, max = 100_000_000_000 },
      { name = "peer", type = "key", spelling = "ipv6", quote = "always" },
    ]
    job = { key = ["kind", "id"], count = true, sums = ["change"], list = "peer" })"));
  for (const std::string& dataset : datasets) {
    expect_reference_agrees(dataset, "--rows 2000");
    // Among many short files, some start with bad lines, and some hold nothing else.
    expect_reference_agrees(dataset, "--rows 1000 --files 200 --bad-lines 60%");
  }
}

}  // namespace
}  // namespace millrace::testing
