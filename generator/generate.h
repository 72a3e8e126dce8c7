#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/options.h"
#include "generator/manifest.h"

// In every function here, `dataset` is the name of a built-in one or the path of a TOML description.
namespace millrace::generator {

struct GenerateOptions {
  std::optional<uint64_t> rows;
  std::optional<uint64_t> size;  // in place of rows: bytes before compression
  std::optional<uint64_t> keys;
  std::optional<std::string> skew;
  uint64_t seed = 1;
  double bad_line_rate = 0;
  uint64_t files = 1;
  Shard shard;
  Compression compression = Compression::none;
  unsigned threads = 0;               // 0: one for each usable core
  std::optional<std::string> folder;  // without one, rows go to stdout
  bool overwrite = false;
};

// The options that decide the data: --rows, --size, --keys, --skew, --seed, --bad-lines, --files, --shard, --compress.
void add_generate_options(Options& options);
// Reads those alone, and leaves threads, folder and overwrite to the caller.
GenerateOptions read_generate_options(const Options& options);
// The same from words such as {"--rows", "10M", "--skew", "zipf:1"}.
GenerateOptions parse_generate_options(const Arguments& words);

// Shows a progress line on a terminal, and prints no summary.
Manifest generate(const std::string& dataset, const GenerateOptions& options);

// Throws whatever generate would for a mistake in the description or the options, and writes nothing.
// Gives the manifest without its counts, files and digest: the job and the recipe are in it.
Manifest plan_dataset(const std::string& dataset, const GenerateOptions& options = {});

// The TOML text.
std::string read_description(const std::string& dataset);

// One line on what was written, for the user.
std::string summarize(const Manifest& manifest, double seconds);

}  // namespace millrace::generator
