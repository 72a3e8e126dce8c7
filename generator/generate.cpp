#include "generator/generate.h"

#include <algorithm>
#include <cmath>

#include "engine/base/quantity.h"
#include "generator/row_maker.h"
#include "generator/writer.h"

namespace millrace::generator {
namespace {

constexpr uint64_t kDefaultRows = 10'000;
constexpr uint64_t kMostRows = 1'000'000'000'000'000;
constexpr uint64_t kMostFiles = 100'000;
constexpr uint64_t kMostShards = 1'000'000;

// The size of a dataset of `rows` rows: exact if they are few, and else from an evenly spread sample.
double measure(const Description& description, const GenerateOptions& options, uint64_t rows) {
  constexpr uint64_t kSampleRows = 200'000;
  RowMaker maker(description, options, rows);
  const uint64_t stride = std::max<uint64_t>(1, rows / kSampleRows);
  const uint64_t sampled = rows / stride;
  std::vector<char> buffer = batch_buffer(maker.longest_line());
  uint64_t bytes = 0;
  for (uint64_t done = 0; done < sampled; done += kBatchRows) {
    bytes += maker.write(done * stride, std::min<uint64_t>(kBatchRows, sampled - done), buffer.data(), stride) -
             buffer.data();
  }
  return static_cast<double>(bytes) * static_cast<double>(rows) / static_cast<double>(sampled);
}

// The length of a row depends on how many there are, through sequences and the default number of keys, so this refines
// a guess. Only one header is counted, as the rows must not depend on the number of files.
uint64_t rows_for_size(const Description& description, const GenerateOptions& options, uint64_t size) {
  constexpr uint64_t kFirstGuess = 100;
  GenerateOptions unskewed = options;  // the first guess may have fewer keys than a skew needs
  unskewed.skew = "uniform";
  const size_t header = RowMaker(description, unskewed, kFirstGuess).header().size();
  if (size <= header) return 0;
  const auto wanted = static_cast<double>(size - header);
  uint64_t rows = kFirstGuess;
  double bytes = measure(description, unskewed, rows);
  uint64_t best = 0;
  double best_miss = HUGE_VAL;
  for (int round = 0; round < 16 && best_miss > wanted / 1000; ++round) {
    const double next = std::max(1.0, std::round(static_cast<double>(rows) * wanted / bytes));
    if (next > kMostRows) fail("--size is past the limit of {} rows", format_count(kMostRows));
    rows = static_cast<uint64_t>(next);
    bytes = measure(description, options, rows);
    if (std::abs(bytes - wanted) < best_miss) {
      best = rows;
      best_miss = std::abs(bytes - wanted);
    }
  }
  return best;
}

Manifest plan(const std::string& dataset, const Description& description, const GenerateOptions& options) {
  if (options.rows && options.size) fail("--rows and --size both set the size; give one of them");
  const uint64_t rows =
      options.size ? rows_for_size(description, options, *options.size) : options.rows.value_or(kDefaultRows);
  const RowMaker maker(description, options, rows);
  if (!maker.has_key() && (options.keys || options.skew)) {
    fail("--keys and --skew need a column of type \"key\", and this dataset has none");
  }
  Manifest manifest;
  manifest.dataset = dataset.substr(dataset.rfind('/') + 1);
  manifest.recipe = maker.recipe();
  manifest.shard = options.shard;
  manifest.compression = options.compression;
  if (const auto& job = maker.job()) manifest.job = job->declared;
  return manifest;
}

Shard parse_shard(const std::string& text) {
  const std::vector<std::string> parts = split_list(text, '/');
  if (parts.size() == 2) {
    const Shard shard{parse_count(parts[0], "--shard"), parse_count(parts[1], "--shard")};
    if (shard.count > kMostShards) fail("--shard is past the limit of {} shards", format_count(kMostShards));
    if (shard.index >= 1 && shard.index <= shard.count) return shard;
  }
  fail("--shard takes I/N with I from 1 to N, such as 2/8, not {}", quote(text));
}

}  // namespace

void add_generate_options(Options& options) {
  options.add_value("rows", "N", "how many rows (default 10k)")
      .add_value("size", "SIZE", "in place of --rows: as many as fill SIZE before compression")
      .add_value("keys", "N", "distinct keys to draw from (default: a tenth of the rows, at most 1M)")
      .add_value("skew", "SKEW", "uniform (default), zipf:S, or hot:KEYS:SHARE")
      .add_value("seed", "N", "another seed gives other rows (default 1)")
      .add_value("bad-lines", "RATE", "the share of rows to damage, such as 0.01 or 1%")
      .add_value("files", "N", "split the rows over N files (default 1)")
      .add_value("shard", "I/N", "write only the I-th of N slices")
      .add_value("compress", "gz|zst", "compress the files");
}

GenerateOptions read_generate_options(const Options& options) {
  GenerateOptions read;
  read.rows = options.count("rows", 0, kMostRows);
  read.size = options.size("size");
  read.keys = options.count("keys", 1);
  read.skew = options.text("skew");
  read.seed = options.count("seed").value_or(read.seed);
  if (const auto rate = options.text("bad-lines")) read.bad_line_rate = parse_real(*rate, "--bad-lines");
  if (read.bad_line_rate < 0 || read.bad_line_rate > 1)
    fail("--bad-lines takes a share from 0 to 1, such as 0.01 or 1%");
  read.files = options.count("files", 1, kMostFiles).value_or(1);
  if (const auto shard = options.text("shard")) read.shard = parse_shard(*shard);
  if (const auto packed = options.choice("compress", {"gz", "zst"})) {
    read.compression = *packed == 0 ? Compression::gz : Compression::zst;
  }
  return read;
}

GenerateOptions parse_generate_options(const Arguments& words) {
  Options options("", "");
  add_generate_options(options);
  options.parse(words);
  if (!options.operands().empty()) fail("{} is no option of generate", quote(options.operands().front()));
  return read_generate_options(options);
}

Manifest plan_dataset(const std::string& dataset, const GenerateOptions& options) {
  return plan(dataset, Description(dataset), options);
}

Manifest generate(const std::string& dataset, const GenerateOptions& options) {
  const Description description(dataset);
  Manifest manifest = plan(dataset, description, options);
  write_dataset(description, options, manifest);
  return manifest;
}

std::string summarize(const Manifest& manifest, double seconds) {
  std::string line = fmt::format("{}: {}", escape(manifest.dataset), counted(manifest.rows, "row"));
  if (manifest.shard.count > 1) line += fmt::format(" (shard {} of {})", manifest.shard.index, manifest.shard.count);
  if (manifest.recipe.keys > 0) line += fmt::format(" drawn from {}", counted(manifest.recipe.keys, "key"));
  if (manifest.recipe.bad_line_rate > 0) line += fmt::format(", {}", counted(manifest.bad_lines, "bad line"));
  line += fmt::format(", {}", format_size(manifest.bytes));
  if (!manifest.files.empty()) {
    uint64_t stored = 0;
    for (const DataFile& file : manifest.files) stored += file.bytes;
    if (manifest.compression != Compression::none) line += fmt::format(" compressed to {}", format_size(stored));
    line += fmt::format(" in {}", counted(manifest.files.size(), "file"));
  }
  return fmt::format("{}, {:.2f} s", line, seconds);
}

}  // namespace millrace::generator
