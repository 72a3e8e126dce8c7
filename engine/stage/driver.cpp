#include <algorithm>
#include <filesystem>

#include "engine/base/console.h"
#include "engine/base/quantity.h"
#include "engine/jobs/built_in.h"
#include "engine/run/command.h"
#include "engine/run/input_ledger.h"
#include "engine/stage/job.h"
#include "engine/stage/reports.h"
#include "engine/stage/shared_output.h"
#include "engine/stage/shares.h"

namespace millrace::stage {
namespace {

constexpr uint64_t kUsualTaskSize = uint64_t{512} << 20;
constexpr uint64_t kMostReduceTasks = 4096;  // each takes a run's offsets in every map task's memory

RunRequest read_request(const Options& options) {
  const Arguments& operands = options.operands();
  if (operands.size() < 2 || !options.has("output")) {
    fail("a run on a cluster needs a job, an input and -o, as in: run flow /shared/data -o /shared/out");
  }
  for (const std::string& input : operands) {
    if (input.find("://") != std::string::npos && !std::filesystem::exists(input)) {
      fail("{} is not a path; mount its file system on every machine, and give the path", escape(input));
    }
  }
  return read_run_request(read_job_spec(parse_job_kind(operands[0]), options), {operands.begin() + 1, operands.end()},
                          options);
}

std::vector<Source> list_absolute(const std::vector<std::string>& inputs) {
  std::vector<Source> sources = list_sources(inputs);
  for (Source& source : sources) source.path = std::filesystem::absolute(source.path);
  return sources;
}

class Driver {
 public:
  explicit Driver(const Options& options)
      : options_(options),
        request_(read_request(options)),
        sources_(list_absolute(request_.inputs)),
        output_(request_.output.value_or(""), request_.overwrite, is_job_output_name, request_.inputs) {}

  void print_tasks() {
    const std::vector<InputShare> shares =
        share_input(sources_, request_.spec.input, options_.size("task-size", 1).value_or(kUsualTaskSize));
    const OutputShape& shape = request_.spec.output;
    const uint64_t wanted = options_.count("reduce-tasks", 1, kMostReduceTasks).value_or(shares.size());
    plan_.words = option_words(options_);
    plan_.words.push_back(options_.operands().front());
    plan_.work = output_.work_path();
    plan_.map_tasks = shares.size();
    plan_.reduce_tasks = shape.top ? 1 : std::min<uint64_t>({wanted, shape.partitions, kMostReduceTasks});
    plan_.text_size = likely_text_size(sources_).value_or(0);
    plan_.buckets = size_job({}, plan_.text_size / plan_.reduce_tasks).buckets;
    for (uint32_t index = 0; index < shares.size(); ++index) {
      write_frame(0, encode(MapOrder{plan_, index, shares[index]}));
    }
    write_frame(plan_.reduce_tasks, encode(plan_));
    stats_.plan_seconds = watch_.seconds();
  }

  void commit() {
    const auto reports = read_reports<ReduceReport>(plan_.reduce_tasks);
    enter_maps(reports);
    stats_.partitions.resize(request_.spec.output.partitions);
    for (const ReduceReport& report : reports) adopt(report);
    output_.folder().create("_SUCCESS");
    output_.folder().commit();
    // The cluster's start, scheduling and shuffle count as map time.
    stats_.map_seconds = watch_.seconds() - stats_.plan_seconds - stats_.reduce_seconds - stats_.write_seconds;
    report_run(request_, stats_, options_);
    note("{} ({:.2f} s in all) sent {} to {} ({:.2f} s in all)", counted(plan_.map_tasks, "map task"), map_work_,
         format_size(shuffled_bytes_), counted(plan_.reduce_tasks, "reduce task"), reduce_work_);
  }

 private:
  // Throws for the first bad line or bad file in input order, and writes _bad-lines.
  void enter_maps(const std::vector<ReduceReport>& reports) {
    std::vector<const MapReport*> maps(plan_.map_tasks);
    for (const ReduceReport& report : reports) {
      for (const MapReport& map : report.maps) maps.at(map.index) = &map;
    }
    const auto kernel = jobs::built_in(request_.spec.input);
    JobContext job(*kernel, request_.spec, sources_, request_.tuning, size_job({}, 0), &output_.folder());
    InputLedger ledger(job, stats_.map);
    ExtentPool extents(job.store);
    for (const MapReport* map : maps) {
      for (PieceResult piece : map->pieces) {
        for (Extent& entries : piece.skipped_log) {
          const std::string bytes = read_skipped(*map, entries);
          entries = extents.take(bytes.size());
          job.store.write(entries, bytes);
        }
        ledger.add(piece);
        for (const Extent entries : piece.skipped_log) extents.give_back(entries);
      }
      count(*map);
    }
    ledger.close();
  }

  std::string read_skipped(const MapReport& map, Extent entries) const {
    const File file = File::open_to_read(output_.work_path(fmt::format("{}/{}", map.attempt, kSkippedFile)));
    std::string bytes(entries.size, '\0');
    if (file.read_at(bytes, entries.address) < bytes.size()) fail("{} was cut short; run the job again", file.name());
    return bytes;
  }

  void count(const MapReport& map) {
    ++stats_.map.tasks;
    stats_.map.pairs += map.pairs;
    stats_.map.shuffled_pairs += map.shuffled_pairs;
    stats_.sizing.processes += map.workers;
    stats_.sizing.threads = request_.tuning.threads.value_or(1);
    stats_.spilled_bytes += map.spilled_bytes;
    map_work_ += map.seconds;
  }

  void adopt(const ReduceReport& report) {
    size_t own = 0;
    for (uint32_t part = report.index; part < stats_.partitions.size(); part += plan_.reduce_tasks) {
      stats_.partitions[part] = report.parts.at(own++);
      output_.adopt(report.attempt, part_name(part));
    }
    stats_.keys += report.keys;
    stats_.map.runs.push_back({0, report.shuffled_bytes});
    stats_.spilled_bytes += report.spilled_bytes;
    stats_.reduce_seconds = std::max(stats_.reduce_seconds, report.reduce_seconds);
    stats_.write_seconds = std::max(stats_.write_seconds, report.write_seconds);
    shuffled_bytes_ += report.shuffled_bytes;
    reduce_work_ += report.reduce_seconds + report.write_seconds;
  }

  Stopwatch watch_;
  const Options& options_;
  RunRequest request_;
  std::vector<Source> sources_;
  SharedOutput output_;
  JobPlan plan_;
  RunStats stats_;
  uint64_t shuffled_bytes_ = 0;
  double map_work_ = 0;
  double reduce_work_ = 0;
};

}  // namespace

void drive_job(const Options& options) {
  Driver driver(options);
  driver.print_tasks();
  driver.commit();
}

}  // namespace millrace::stage
