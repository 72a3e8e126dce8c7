#include "engine/run/reduce_phase.h"

#include <algorithm>

#include "engine/reduce/range_plan.h"
#include "engine/run/bucket_phase.h"

namespace millrace {
namespace {

constexpr uint64_t kSmallestTask = uint64_t{128} << 10;  // bytes of runs
constexpr uint64_t kTasksPerWorker = 32;

class RoutingPhase : public BucketPhase {
 public:
  using BucketPhase::BucketPhase;

  void on_result(std::optional<uint64_t> /*id*/, std::string_view body) override {
    const auto result = decode<ReduceResult>(body);
    total.lines.add(result.lines);
    total.keys += result.keys;
  }

  ReduceResult total;
};

// The last reader of the map's runs. It gives their memory back as it goes, so that lines take pages that are warm.
class ConsumingPhase final : public RoutingPhase {
 public:
  ConsumingPhase(std::vector<BucketTask> all, Store& store, const std::vector<Extent>& runs)
      : RoutingPhase("reduce", std::move(all)), store_(store), runs_(runs) {}

 private:
  static constexpr size_t kReleases = 16;

  void on_done_in_order(size_t index) override {
    const size_t done = index + 1;
    if (done == tasks().size()) {
      store_.release(runs_);
    } else if (done % (tasks().size() / kReleases + 1) == 0) {
      release_buckets(store_, runs_, tasks()[done].first);
    }
  }

  Store& store_;
  const std::vector<Extent>& runs_;
};

class ReducePlanner {
 public:
  ReducePlanner(JobContext& job, WorkerPool& pool, const std::vector<Extent>& runs)
      : job_(job), pool_(pool), runs_(runs) {
    for (const Extent run : runs) run_bytes_ += run.size;
  }

  // A hash bucket is a fair sample of the keys, so the first few are reduced once ahead of the rest.
  LineSample sample(LineOrder order) {
    const size_t buckets = job_.sizing.buckets;
    const bool is_small = run_bytes_ <= kSmallestTask && (buckets == 1 || !job_.kernel.shape().has_list);
    if (is_small) return LineSample(order);
    const auto count =
        static_cast<uint32_t>(std::clamp<uint64_t>(buckets * kSmallestTask / (run_bytes_ + 1), 1, (buckets + 3) / 4));
    const ReduceResult result = route(RoutingPhase(
        "sample", under({.runs = runs_, .ranges = {order, {}}}, {{.kind = TaskKind::reduce, .last = count}})));
    return {result.lines,
            order,
            static_cast<double>(buckets) / count,
            job_.store,
            job_.sizing.workers(),
            job_.budget.largest_range};
  }

  ReduceResult reduce(Ranges ranges, uint64_t top) {
    const uint32_t buckets = job_.sizing.buckets;
    const uint64_t most = std::min<uint64_t>(buckets, job_.sizing.workers() * kTasksPerWorker);
    const uint32_t count = std::clamp<uint64_t>(run_bytes_ / kSmallestTask, 1, most);
    std::vector<BucketTask> tasks;
    for (uint32_t i = 0; i < count; ++i) {
      tasks.push_back({.kind = TaskKind::reduce, .first = i * buckets / count, .last = (i + 1) * buckets / count});
    }
    const PhasePlan plan{.runs = runs_, .ranges = std::move(ranges), .top = top};
    return route(ConsumingPhase(under(plan, std::move(tasks)), job_.store, runs_));
  }

  RoutedLines select(const RoutedLines& largest_first, uint64_t top, Ranges ranges) {
    std::vector<BucketTask> tasks;
    for (uint32_t range = 0; range < largest_first.ranges.size() && top > 0; ++range) {
      const uint64_t lines = std::min(top, largest_first.ranges[range].lines);
      tasks.push_back({.kind = TaskKind::select, .first = range, .last = range + 1, .lines = lines});
      top -= lines;
    }
    const PhasePlan plan{.runs = largest_first.runs, .ranges = std::move(ranges)};
    return route(RoutingPhase("top", under(plan, std::move(tasks)))).lines;
  }

 private:
  std::vector<BucketTask> under(const PhasePlan& plan, std::vector<BucketTask> tasks) {
    const Extent stored = job_.store.append(encode(plan));
    for (BucketTask& task : tasks) task.plan = stored;
    return tasks;
  }

  ReduceResult route(RoutingPhase&& phase) {
    pool_.run(phase);
    return std::move(phase.total);
  }

  JobContext& job_;
  WorkerPool& pool_;
  const std::vector<Extent>& runs_;
  uint64_t run_bytes_ = 0;
};

}  // namespace

ReduceResult run_reduce_phase(JobContext& job, WorkerPool& pool, const std::vector<Extent>& runs) {
  const OutputShape& shape = job.spec.output;
  const LineOrder order{shape.partitions, shape.sort};
  ReducePlanner planner(job, pool, runs);
  if (!shape.top) return planner.reduce(planner.sample(order).ranges(), 0);
  const LineSample sample = planner.sample(kLargestFirst);
  ReduceResult result = planner.reduce(sample.ranges(), *shape.top);
  result.lines = planner.select(result.lines, *shape.top, sample.top(*shape.top, order, job.partitioner).ranges());
  return result;
}

}  // namespace millrace
