#include "engine/run/run.h"

#include <utility>

#include "engine/base/console.h"
#include "engine/reduce/part_files.h"
#include "engine/run/job_worker.h"
#include "engine/run/reduce_phase.h"
#include "engine/run/write_phase.h"

namespace millrace {

RunStats run(const Kernel& kernel, const RunRequest& request) {
  Stopwatch watch;
  const auto lap = [&] { return std::exchange(watch, {}).seconds(); };
  std::vector<Source> sources = list_sources(request.inputs);
  std::optional<StagedFolder> folder;
  if (request.output) {
    folder.emplace(*request.output, request.overwrite, is_job_output_name,
                   request.overwrite ? paths_read(request.inputs) : request.inputs);
  }
  RunStats stats;
  stats.files = sources.size();
  stats.sizing = size_job(request.tuning, likely_text_size(sources));
  {
    JobContext job(kernel, request.spec, std::move(sources), request.tuning, stats.sizing, folder ? &*folder : nullptr);
    WorkerPool pool(stats.sizing.processes, stats.sizing.threads, [&] { return make_job_worker(job); });
    stats.plan_seconds = lap();

    stats.map = run_map_phase(job, pool);
    stats.map_seconds = lap();

    const ReduceResult reduced = run_reduce_phase(job, pool, stats.map.runs);
    stats.reduce_seconds = lap();

    for (uint32_t part = 0; folder && part < job.spec.output.partitions; ++part) {
      create_part(*folder, part, reduced.lines.partitions[part].bytes);
    }
    run_write_phase(job, pool, reduced.lines);
    stats.keys = reduced.keys;
    stats.partitions = reduced.lines.partitions;
    stats.spilled_bytes = job.store.spilled_bytes();
    stats.replaced_workers = pool.replaced_workers();
    stats.retried_tasks = pool.retried_tasks();
  }
  if (folder) {
    folder->create("_SUCCESS");
    folder->commit();
  }
  stats.write_seconds = lap();
  return stats;
}

}  // namespace millrace
