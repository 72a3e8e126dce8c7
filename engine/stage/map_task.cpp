#include <filesystem>
#include <functional>
#include <optional>

#include "engine/base/console.h"
#include "engine/base/wire.h"
#include "engine/run/job_worker.h"
#include "engine/run/map_phase.h"
#include "engine/stage/frames.h"
#include "engine/stage/job.h"
#include "engine/stage/shared_output.h"
#include "engine/stage/shipping.h"

namespace millrace::stage {
namespace {

// Bad input is no failure of the task, which the cluster would only try again. It goes to the driver in the report,
// since its line number depends on the tasks before. Tasks after it find a mark, and do no work.
class FailureMarks {
 public:
  explicit FailureMarks(const std::string& work) : folder_(work + "failed") {}

  void add(uint32_t task) const {
    std::error_code only_slower;
    std::filesystem::create_directories(folder_ / name_of(task), only_slower);
  }

  bool has_one_before(uint32_t task) const {
    std::error_code no_marks;
    for (const auto& mark : std::filesystem::directory_iterator(folder_, no_marks)) {
      if (mark.path().filename() < name_of(task)) return true;
    }
    return false;
  }

 private:
  static std::string name_of(uint32_t task) { return fmt::format("{:010}", task); }

  std::filesystem::path folder_;
};

struct PieceFailed {};

// A piece with nothing to tell joins the one before, so that reports stay small.
void add_piece(const PieceResult& piece, std::vector<PieceResult>& pieces) {
  if (pieces.empty() || pieces.back().source != piece.source || piece.skipped > 0 || piece.has_failed()) {
    pieces.push_back(piece);
    return;
  }
  pieces.back().bytes += piece.bytes;
  pieces.back().lines += piece.lines;
  pieces.back().records += piece.records;
}

// Returns the runs: none if the input is bad.
std::vector<Extent> map_input(JobContext& job, MapReport& report) {
  WorkerPool pool(job.sizing.processes, job.sizing.threads, [&] { return make_job_worker(job); });
  MapTotals totals;
  try {
    run_map_tasks(job, pool, totals, [&](const PieceResult& piece) {
      add_piece(piece, report.pieces);
      if (piece.has_failed()) throw PieceFailed{};
    });
  } catch (const PieceFailed&) {
    return {};
  }
  report.pairs = totals.pairs;
  report.shuffled_pairs = totals.shuffled_pairs;
  report.workers = job.sizing.processes;
  report.spilled_bytes = job.store.spilled_bytes();
  return std::move(totals.runs);
}

// Bad lines may be as large as the input, so they reach the driver through the file system.
void save_skipped(const Store& store, std::vector<PieceResult>& pieces, StagedFolder& folder) {
  const File file = folder.create(kSkippedFile);
  uint64_t size = 0;
  std::string buffer;
  for (PieceResult& piece : pieces) {
    for (Extent& entries : piece.skipped_log) {
      file.write(store.read(entries, buffer));
      entries.address = size;
      size += entries.size;
    }
  }
  if (size > 0) folder.commit();
}

void map_and_ship(const MapOrder& order, unsigned cores, MapReport& report, ParcelWriter& parcels) {
  for (const Source& source : order.input.sources) check_visible(source.path, "the input");
  const TaskJob task(order.plan, cores, order.input.text_size);
  std::optional<StagedFolder> folder;
  if (task.skips_bad_lines()) folder.emplace(order.plan.work + report.attempt, false, is_job_output_name);
  JobContext job = task.context(order.input.sources, folder ? &*folder : nullptr);
  for (const auto& [source, stretch] : order.input.cuts) job.stretches.emplace(source, stretch);
  ship_runs(job, map_input(job, report), order.plan.reduce_tasks, parcels);
  if (folder) save_skipped(job.store, report.pieces, *folder);
}

}  // namespace

void run_map_task(unsigned cores) {
  const Stopwatch watch;
  const auto order = decode<MapOrder>(FrameReader().task());
  const JobPlan& plan = order.plan;
  MapReport report;
  report.index = order.index;
  report.attempt = new_attempt(plan.work);
  ParcelWriter parcels(order.index, std::hash<std::string>()(report.attempt), plan.reduce_tasks);
  const FailureMarks marks(plan.work);
  if (marks.has_one_before(order.index)) {
    report.pieces.emplace_back().error = "a map task could not read its input at one attempt; run the job again";
  } else {
    map_and_ship(order, cores, report, parcels);
    if (report.has_failed()) marks.add(order.index);
  }
  for (PieceResult& piece : report.pieces) piece.source += order.input.first_source;
  report.seconds = watch.seconds();
  for (uint32_t task = 0; task < plan.reduce_tasks; ++task) {
    Closing closing{report.has_failed(), {}};
    if (task == order.index % plan.reduce_tasks) closing.report.push_back(report);
    const std::string bytes = encode(closing);
    parcels.open(task, bytes.size(), true);
    parcels.write(bytes);
  }
}

}  // namespace millrace::stage
