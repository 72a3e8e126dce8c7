#include "engine/run/write_phase.h"

#include "engine/run/bucket_phase.h"

namespace millrace {
namespace {

// Only the coordinator writes stdout, from finished ranges, so that a worker's death cannot repeat or tear a line.
class PrintPhase final : public BucketPhase {
 public:
  PrintPhase(JobContext& job, std::vector<BucketTask> all)
      : BucketPhase("write", std::move(all)),
        store_(job.store),
        window_(2 * job.sizing.workers() + 1),
        targets_(job.store) {}

 private:
  void on_done_in_order(size_t index) override {
    store_.read_in_pieces(tasks()[index].target, buffer_, print);
    targets_.give_back(tasks()[index].target);
  }

  bool prepare(size_t index, BucketTask& task) override {
    if (index >= done_in_order() + window_) return false;
    task.target = targets_.take(task.target.size);
    return true;
  }

  Store& store_;
  size_t window_;  // ranges that may wait to be printed
  ExtentPool targets_;
  std::string buffer_;
};

}  // namespace

void run_write_phase(JobContext& job, WorkerPool& pool, const RoutedLines& lines) {
  PhasePlan plan{.runs = lines.runs};
  uint64_t end = 0;
  for (const Tally& part : lines.partitions) plan.part_ends.push_back(end += part.bytes);
  const Extent stored = job.store.append(encode(plan));
  std::vector<BucketTask> tasks;
  uint64_t offset = 0;
  for (uint32_t range = 0; range < lines.ranges.size(); ++range) {
    const uint64_t bytes = lines.ranges[range].bytes;
    if (bytes == 0) continue;
    tasks.push_back({.kind = TaskKind::write,
                     .plan = stored,
                     .first = range,
                     .last = range + 1,
                     .offset = offset,
                     .target = {0, bytes}});
    offset += bytes;
  }
  if (job.folder != nullptr) {
    BucketPhase phase("write", std::move(tasks));
    pool.run(phase);
  } else {
    File::standard_output().widen_pipe();
    PrintPhase phase(job, std::move(tasks));
    pool.run(phase);
  }
}

}  // namespace millrace
