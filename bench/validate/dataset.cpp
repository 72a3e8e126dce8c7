#include "bench/validate/dataset.h"

#include <algorithm>
#include <map>

#include "engine/base/error.h"
#include "generator/manifest.h"

namespace millrace::validation {
namespace {

using generator::Manifest;

struct ShardFolder {
  std::string folder;
  Manifest manifest;
};

// By shard number.
std::map<uint64_t, ShardFolder> read_shards(const std::vector<std::string>& folders) {
  std::map<uint64_t, ShardFolder> shards;
  for (const std::string& folder : folders) {
    const Manifest manifest = generator::read_manifest(folder);
    if (!shards.empty()) {
      const auto& [known_folder, known] = shards.begin()->second;
      if (known.recipe != manifest.recipe || known.shard.count != manifest.shard.count) {
        fail("{} and {} are not shards of one dataset; generate them with the same options but for --shard",
             escape(known_folder), escape(folder));
      }
    }
    const auto [slot, is_new] = shards.emplace(manifest.shard.index, ShardFolder{folder, manifest});
    if (!is_new) fail("{} and {} are the same shard; give each once", escape(slot->second.folder), escape(folder));
  }
  const uint64_t count = shards.begin()->second.manifest.shard.count;
  for (uint64_t index = 1; index <= count; ++index) {
    if (!shards.contains(index)) fail("shard {}/{} is missing; give --dataset the folders of all shards", index, count);
  }
  return shards;
}

JobSpec read_declared_job(const generator::DeclaredJob& job) {
  Options options("", "");
  add_field_options(options);
  add_answer_options(options);
  options.parse({job.words.begin() + 1, job.words.end()});
  return read_job_spec(parse_job_kind(job.name()), options);
}

// The reference holds every key, and every item of a list.
uint64_t estimate_reference_memory(const Manifest& manifest, uint64_t bytes) {
  constexpr uint64_t kBytesForAKey = 300;
  const generator::DeclaredJob& job = *manifest.job;
  const generator::Recipe& recipe = manifest.recipe;
  const bool keys_are_known = job.name() != "group" && recipe.keys > 0;
  const bool has_list = std::ranges::count(job.values, generator::ValueKind::list) > 0;
  return (keys_are_known ? std::min(recipe.keys, recipe.rows) : recipe.rows) * kBytesForAKey +
         (has_list ? 2 * bytes : 0);
}

}  // namespace

Dataset read_dataset(const std::vector<std::string>& folders) {
  if (folders.empty()) fail("no dataset folder is given");
  const auto shards = read_shards(folders);
  const auto& [first_folder, first] = shards.begin()->second;
  if (!first.job) {
    fail("{0} declares no job, so it records no answer; validate with --job JOB --input {0}", escape(first_folder));
  }
  Dataset dataset;
  dataset.job = read_declared_job(*first.job);
  dataset.digest_is_proof = first.job->digest_is_proof;
  uint64_t bytes = 0;
  for (const auto& [index, shard] : shards) {
    generator::add_digest(dataset.digest, shard.manifest.digest);
    for (const generator::DataFile& file : shard.manifest.files)
      dataset.files.push_back(shard.folder + "/" + file.name);
    dataset.job.input.skip_bad_lines |= shard.manifest.bad_lines > 0;
    bytes += shard.manifest.bytes;
  }
  dataset.reference_memory = estimate_reference_memory(first, bytes);
  return dataset;
}

}  // namespace millrace::validation
