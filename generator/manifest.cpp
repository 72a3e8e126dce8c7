#include "generator/manifest.h"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/base/error.h"
#include "engine/base/file.h"

namespace millrace::generator {
namespace {

using Json = nlohmann::json;

// Both in the order of their enums.
constexpr std::array<std::string_view, 3> kValueNames{"count", "sum", "list"};
constexpr std::array<std::string_view, 3> kCompressionNames{"none", "gz", "zst"};

template <typename Enum>
Enum read_name(const Json& json, const std::array<std::string_view, 3>& names) {
  const auto name = json.get<std::string>();
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) fail("{} is not a known name", quote(name));
  return static_cast<Enum>(found - names.begin());
}

uint64_t read_count(const Json& object, const char* name) {
  if (!object.at(name).is_number_unsigned()) fail("{} is not a whole number", name);
  return object.at(name).get<uint64_t>();
}

// Digests are strings, since many readers of JSON round numbers past 2^53.
uint64_t read_hex(const std::string& text) {
  uint64_t number = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 16 || std::from_chars(text.data(), end, number, 16).ptr != end) {
    fail("{} is not 16 hexadecimal digits", quote(text));
  }
  return number;
}

Json job_json(const DeclaredJob& job, const Digest& digest) {
  Json json{{"run", job.words}, {"key_fields", job.key_fields}, {"digest_is_proof", job.digest_is_proof}};
  json["values"] = Json::array();
  for (size_t i = 0; i < job.values.size(); ++i) {
    json["values"].push_back({{"kind", kValueNames.at(static_cast<size_t>(job.values[i]))},
                              {"digest", fmt::format("{:016x}", digest.at(i))}});
  }
  return json;
}

void read_job(const Json& json, Manifest& manifest) {
  DeclaredJob& job = manifest.job.emplace();
  job.words = json.at("run").get<Arguments>();
  if (job.words.empty()) fail("the job has no name");
  job.key_fields = read_count(json, "key_fields");
  job.digest_is_proof = json.at("digest_is_proof").get<bool>();
  for (const Json& value : json.at("values")) {
    job.values.push_back(read_name<ValueKind>(value.at("kind"), kValueNames));
    manifest.digest.push_back(read_hex(value.at("digest").get<std::string>()));
  }
}

Manifest read_fields(const Json& json) {
  Manifest manifest;
  manifest.dataset = json.at("dataset").get<std::string>();
  const Json& options = json.at("options");
  manifest.recipe = {.description = json.at("description").get<std::string>(),
                     .rows = read_count(options, "rows"),
                     .keys = read_count(options, "keys"),
                     .skew = options.at("skew").get<std::string>(),
                     .seed = read_count(options, "seed"),
                     .bad_line_rate = options.at("bad_lines").get<double>()};
  manifest.shard = {read_count(options, "shard"), read_count(options, "shards")};
  if (manifest.shard.index == 0 || manifest.shard.index > manifest.shard.count) fail("there is no such shard");
  manifest.compression = read_name<Compression>(options.at("compress"), kCompressionNames);
  manifest.rows = read_count(json, "rows");
  manifest.bytes = read_count(json, "bytes");
  manifest.bad_lines = read_count(json, "bad_lines");
  for (const Json& file : json.at("files")) {
    manifest.files.push_back({file.at("name").get<std::string>(), read_count(file, "rows"), read_count(file, "bytes")});
  }
  if (!json.at("job").is_null()) read_job(json.at("job"), manifest);
  return manifest;
}

}  // namespace

std::string format_manifest(const Manifest& manifest) {
  const Recipe& recipe = manifest.recipe;
  Json json{{"version", kManifestVersion}, {"dataset", manifest.dataset}, {"description", recipe.description},
            {"rows", manifest.rows},       {"bytes", manifest.bytes},     {"bad_lines", manifest.bad_lines}};
  json["options"] = {{"rows", recipe.rows},
                     {"keys", recipe.keys},
                     {"skew", recipe.skew},
                     {"seed", recipe.seed},
                     {"bad_lines", recipe.bad_line_rate},
                     {"shard", manifest.shard.index},
                     {"shards", manifest.shard.count},
                     {"compress", kCompressionNames.at(static_cast<size_t>(manifest.compression))}};
  json["files"] = Json::array();
  for (const DataFile& file : manifest.files) {
    json["files"].push_back({{"name", file.name}, {"rows", file.rows}, {"bytes", file.bytes}});
  }
  json["job"] = manifest.job ? job_json(*manifest.job, manifest.digest) : Json();
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Manifest read_manifest(const std::string& folder) {
  const std::string path = fmt::format("{}/{}", folder, kManifestName);
  if (access(path.c_str(), F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
    fail("{} has no {}; give a folder that 'millrace generate -o' wrote", escape(folder), kManifestName);
  }
  const std::string text = read_file(path);
  uint64_t version = 0;
  try {
    const Json json = Json::parse(text);
    version = read_count(json, "version");
    if (version <= kManifestVersion) return read_fields(json);
  } catch (const std::exception& error) {
    fail("{} is damaged ({}); generate the dataset again", escape(path), escape(error.what()));
  }
  fail("{} has format version {}, and this millrace reads up to {}; use a newer millrace", escape(path), version,
       kManifestVersion);
}

}  // namespace millrace::generator
