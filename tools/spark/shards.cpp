#include "tools/spark/shards.h"

#include <algorithm>

#include "engine/base/console.h"
#include "engine/stage/job.h"
#include "engine/stage/reports.h"
#include "engine/stage/shared_output.h"
#include "generator/writer.h"

namespace millrace::stage {
namespace {

constexpr uint64_t kUsualRows = 10'000'000;
constexpr uint64_t kMostTasks = 100'000;
constexpr std::string_view kDescriptionFile = "dataset.toml";

struct ShardOrder {
  Arguments words;
  std::string work;
  generator::Shard shard;

  void members(auto& visit) { visit(words, work, shard); }
};

struct ShardReport {
  uint32_t index = 0;
  std::string attempt;

  void members(auto& visit) { visit(index, attempt); }
};

void adopt_shard(const ShardReport& report, const SharedOutput& output, generator::Manifest& whole) {
  const generator::Manifest shard = generator::read_manifest(output.work_path(report.attempt));
  for (const generator::DataFile& file : shard.files) {
    output.adopt(report.attempt, file.name);
    whole.files.push_back(file);
  }
  whole.rows += shard.rows;
  whole.bytes += shard.bytes;
  whole.bad_lines += shard.bad_lines;
  generator::add_digest(whole.digest, shard.digest);
}

}  // namespace

void add_dataset_options(Options& options) {
  options.add_value("output,o", "DIR", "write part files and _manifest.json here")
      .add_flag("overwrite", "replace DIR if it holds an earlier dataset");
  generator::add_generate_options(options);
  options.add_value("tasks", "N", "shards to divide the rows into (default: one for each 10M rows)");
}

void drive_dataset(const Options& options) {
  const Stopwatch watch;
  const auto target = options.text("output");
  if (options.operands().size() != 1 || !target) {
    fail("generate on a cluster needs one dataset and -o, as in: generate flow --rows 1G -o /shared/data");
  }
  if (options.has("shard")) fail("on a cluster every task is a shard; give --tasks in place of --shard");
  generator::Manifest whole = generator::plan_dataset(options.operands()[0], generator::read_generate_options(options));
  const uint64_t usual = std::clamp<uint64_t>((whole.recipe.rows + kUsualRows - 1) / kUsualRows, 1, kMostTasks);
  const uint64_t tasks = options.count("tasks", 1, kMostTasks).value_or(usual);
  SharedOutput output(*target, options.has("overwrite"), generator::dataset_names_in(*target));
  File::create(output.work_path(kDescriptionFile)).write(whole.recipe.description);
  for (uint64_t index = 1; index <= tasks; ++index) {
    write_frame(0, encode(ShardOrder{option_words(options), output.work_path(), {index, tasks}}));
  }
  write_frame(kNoReduceTasks, "");

  for (const ShardReport& report : read_reports<ShardReport>(tasks)) adopt_shard(report, output, whole);
  output.folder().create(generator::kManifestName).write(generator::format_manifest(whole));
  output.folder().commit();
  print_note(generator::summarize(whole, watch.seconds()));
}

void run_shard_task(unsigned cores) {
  const auto order = decode<ShardOrder>(FrameReader().task());
  const ShardReport report{static_cast<uint32_t>(order.shard.index - 1), new_attempt(order.work)};
  Options options("", "");
  add_dataset_options(options);
  options.parse(order.words);
  generator::GenerateOptions wanted = generator::read_generate_options(options);
  wanted.shard = order.shard;
  wanted.threads = cores;
  wanted.folder = order.work + report.attempt;
  generator::generate(order.work + std::string(kDescriptionFile), wanted);
  write_frame(0, encode(report));
}

}  // namespace millrace::stage
