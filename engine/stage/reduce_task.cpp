#include <optional>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/wire.h"
#include "engine/reduce/part_files.h"
#include "engine/run/job_worker.h"
#include "engine/run/reduce_phase.h"
#include "engine/run/write_phase.h"
#include "engine/stage/frames.h"
#include "engine/stage/job.h"
#include "engine/stage/shared_output.h"
#include "engine/stage/shipping.h"

namespace millrace::stage {
namespace {

// In input order. None if a map task found bad input.
std::optional<std::vector<Extent>> receive_runs(FrameReader& frames, uint32_t map_tasks, Store& store,
                                                ReduceReport& report) {
  ParcelReader reader(store, map_tasks);
  while (frames.next()) {
    if (frames.address() != report.index) fail("reduce task {} got a block of task {}", report.index, frames.address());
    reader.add(frames.payload());
    report.shuffled_bytes += frames.payload().size();
  }
  std::vector<Extent> runs;
  bool has_failed = false;
  std::string buffer;
  for (uint32_t task = 0; task < map_tasks; ++task) {
    std::vector<Extent> parcels = reader.parcels_from(task);
    const auto closing = decode<Closing>(store.read(parcels.back(), buffer));
    parcels.pop_back();
    has_failed = has_failed || closing.has_failed;
    report.maps.insert(report.maps.end(), closing.report.begin(), closing.report.end());
    for (const Extent parcel : parcels) runs.push_back(unpack_run(store, parcel));
  }
  return has_failed ? std::nullopt : std::optional(std::move(runs));
}

void write_parts(JobContext& job, const std::vector<Extent>& runs, uint32_t reduce_tasks, ReduceReport& report) {
  const Stopwatch watch;
  WorkerPool pool(job.sizing.processes, job.sizing.threads, [&] { return make_job_worker(job); });
  const ReduceResult reduced = run_reduce_phase(job, pool, runs);
  report.reduce_seconds = watch.seconds();
  for (uint32_t part = report.index; part < job.spec.output.partitions; part += reduce_tasks) {
    report.parts.push_back(part < reduced.lines.partitions.size() ? reduced.lines.partitions[part] : Tally{});
    create_part(*job.folder, part, report.parts.back().bytes);
  }
  run_write_phase(job, pool, reduced.lines);
  report.write_seconds = watch.seconds() - report.reduce_seconds;
  report.keys = reduced.keys;
  report.spilled_bytes = job.store.spilled_bytes();
}

}  // namespace

void run_reduce_task(unsigned cores) {
  FrameReader frames;
  const auto plan = decode<JobPlan>(frames.task());
  ReduceReport report;
  report.index = frames.address();
  report.attempt = new_attempt(plan.work);
  const TaskJob task(plan, cores, plan.text_size / plan.reduce_tasks);
  StagedFolder folder(plan.work + report.attempt, false, is_job_output_name);
  JobContext job = task.context({}, &folder);
  if (const auto runs = receive_runs(frames, plan.map_tasks, job.store, report)) {
    write_parts(job, *runs, plan.reduce_tasks, report);
    folder.commit();
  }
  write_frame(0, encode(report));
}

}  // namespace millrace::stage
