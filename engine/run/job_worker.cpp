#include "engine/run/job_worker.h"

#include <optional>

#include "engine/base/wire.h"
#include "engine/reduce/line_writer.h"
#include "engine/reduce/part_files.h"
#include "engine/reduce/reducer.h"
#include "engine/run/map_worker.h"

namespace millrace {
namespace {

// One thread's side of a phase after the map.
class BucketWorker {
 public:
  BucketWorker(JobContext& job, Extent plan) : job_(job), plan_address_(plan.address), sorter_(job.budget.huge_pages) {
    std::string buffer;
    plan_ = decode<PhasePlan>(job.store.read(plan, buffer));
  }

  bool serves(const BucketTask& task) const { return task.plan.address == plan_address_; }

  std::string run(const BucketTask& task) {
    RunReader runs(job_.store, plan_.runs, task.first, task.last);
    if (task.kind == TaskKind::write) {
      write(runs, task);
      return "";
    }
    if (!router_) router_.emplace(plan_.ranges, job_.partitioner, job_.store, job_.budget);
    ReduceResult result;
    for (size_t bucket = task.first; bucket < task.last; ++bucket) {
      if (task.kind == TaskKind::select) {
        select(runs, bucket, task.lines);
      } else {
        if (!reducer_) reducer_.emplace(job_.kernel, job_.store, job_.budget, plan_.top);
        result.keys += reducer_->reduce(runs, bucket, *router_);
      }
    }
    result.lines = router_->finish();
    return encode(result);
  }

 private:
  void select(RunReader& runs, size_t range, uint64_t count) {
    sorter_.sort(runs, range);
    for (size_t i = 0; i < count; ++i) {
      const LineRecord record = sorter_[i];
      router_->add(record.line, kLargestFirst.total_in(record.sort_key.data()));
    }
  }

  void write(RunReader& runs, const BucketTask& task) {
    sorter_.sort(runs, task.first);
    if (!writer_) writer_.emplace(job_.store);
    uint64_t done = 0;
    writer_->write(sorter_, [&](std::string_view bytes) {
      if (job_.folder == nullptr) {
        job_.store.write(task.target.part(done, bytes.size()), bytes);
      } else {
        if (!parts_) parts_.emplace(*job_.folder, plan_.part_ends);
        parts_->write(bytes, task.offset + done);
      }
      done += bytes.size();
    });
  }

  JobContext& job_;
  uint64_t plan_address_;
  PhasePlan plan_;
  RangeSorter sorter_;
  std::optional<Reducer> reducer_;
  std::optional<LineRouter> router_;
  std::optional<LineWriter> writer_;
  std::optional<PartFiles> parts_;
};

class JobWorker final : public TaskRunner {
 public:
  explicit JobWorker(JobContext& job) : job_(job) {}

  TaskResult run(std::string_view body) override {
    if (static_cast<TaskKind>(body.front()) < TaskKind::reduce) {
      if (!mapper_) mapper_ = std::make_unique<MapWorker>(job_);
      return mapper_->run(decode<MapTask>(body));
    }
    mapper_.reset();
    const auto task = decode<BucketTask>(body);
    if (!later_ || !later_->serves(task)) {
      later_.reset();
      later_ = std::make_unique<BucketWorker>(job_, task.plan);
    }
    return {later_->run(task)};
  }

  TaskResult settle() override { return mapper_->settle(); }

 private:
  JobContext& job_;
  std::unique_ptr<MapWorker> mapper_;
  std::unique_ptr<BucketWorker> later_;
};

}  // namespace

std::unique_ptr<TaskRunner> make_job_worker(JobContext& job) { return std::make_unique<JobWorker>(job); }

}  // namespace millrace
