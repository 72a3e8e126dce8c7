#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/program.h"
#include "generator/digest.h"

namespace millrace::generator {

inline constexpr std::string_view kManifestName = "_manifest.json";
inline constexpr int kManifestVersion = 1;

enum class ValueKind : uint8_t { count, sum, list };

// The job whose answer a dataset records.
struct DeclaredJob {
  // What follows `millrace run`: {"flow"}, or {"group", "--separator", ",", "--header", "1", "--key", "2", "--count"}.
  // Data with bad lines also needs --bad-lines skip, which is not among them.
  Arguments words;
  size_t key_fields = 1;
  // The output's columns after the key, each with a number in the digest. Flow has three sums: up, down and total.
  std::vector<ValueKind> values;
  // False if a key's values could all be zero, so that the digest would not miss it: use the reference then.
  bool digest_is_proof = true;

  const std::string& name() const { return words.front(); }
  bool operator==(const DeclaredJob&) const = default;
};

// All that decides the rows of a whole dataset. Its shards have equal recipes.
struct Recipe {
  std::string description;  // the TOML text
  uint64_t rows = 0;
  uint64_t keys = 0;  // of the main key column; 0 if there is none
  std::string skew;
  uint64_t seed = 1;
  double bad_line_rate = 0;

  bool operator==(const Recipe&) const = default;
};

struct Shard {
  uint64_t index = 1;  // from 1
  uint64_t count = 1;
};

enum class Compression : uint8_t { none, gz, zst };

struct DataFile {
  std::string name;  // inside the dataset's folder
  uint64_t rows = 0;
  uint64_t bytes = 0;  // as stored
};

// What one call of generate wrote. The counts and the digest are of this shard alone.
struct Manifest {
  std::string dataset;  // a built-in's name, or the description's file name
  Recipe recipe;
  Shard shard;
  Compression compression = Compression::none;
  uint64_t rows = 0;   // bad lines included, headers not
  uint64_t bytes = 0;  // before compression
  uint64_t bad_lines = 0;
  std::vector<DataFile> files;
  std::optional<DeclaredJob> job;
  Digest digest;  // empty without a job
};

std::string format_manifest(const Manifest& manifest);

// Throws if `folder` has no manifest, or one that is damaged or of a newer version.
Manifest read_manifest(const std::string& folder);

}  // namespace millrace::generator
