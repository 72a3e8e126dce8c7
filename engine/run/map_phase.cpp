#include "engine/run/map_phase.h"

#include <deque>
#include <map>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/wire.h"
#include "engine/run/input_ledger.h"
#include "engine/run/splitter.h"

namespace millrace {
namespace {

class MapPhase final : public Phase {
 public:
  MapPhase(JobContext& job, MapTotals& totals, const PieceSink& enter)
      : job_(job), totals_(totals), splitter_(job), enter_(enter), progress_("map", splitter_.total_bytes(), "B") {}

  std::optional<Task> next() override {
    if (has_failed_) return {};
    std::optional<MapTask> task;
    try {
      task = splitter_.next();
    } catch (const Error& error) {
      // A task that is still running may yet find an earlier bad line.
      has_failed_ = true;
      waiting_.emplace_back(MapResult{}).value().pieces.emplace_back().error = error.what();
      enter_in_order();
    }
    if (!task) return {};
    const uint64_t id = totals_.tasks++;
    waiting_.emplace_back();
    unsettled_.emplace(id, *task);
    progress_.update(splitter_.bytes_handed_out());
    return Task{id, fmt::format("map task {} ({})", id, escape(job_.sources[task->source].name)), encode(*task)};
  }

  int waits_on() const override { return has_failed_ ? -1 : splitter_.waits_on(); }

  bool is_nearly_done(size_t workers) const override {
    const uint64_t left = splitter_.total_bytes() - splitter_.bytes_handed_out();
    // A whole archive can be most of a worker's share, so none waits behind another.
    const bool in_archives = !unsettled_.empty() && unsettled_.rbegin()->second.kind == TaskKind::map_files &&
                             job_.sources[unsettled_.rbegin()->second.source].compression != Compression::none;
    return in_archives || (left > 0 && left <= workers * job_.sizing.split_size && !splitter_.is_streaming());
  }

  void on_result(std::optional<uint64_t> id, std::string_view body) override {
    auto result = decode<MapResult>(body);
    totals_.shuffled_pairs += result.flushed.pairs;
    if (!id || *id < entered_ || waiting_[*id - entered_]) {
      // A task run again counts the same, but its runs are new, and a failure this time leaves them short.
      for (const PieceResult& piece : result.pieces) check_second_run(piece);
      add_runs(result);
      return;
    }
    has_failed_ = has_failed_ || result.pieces.back().has_failed();
    waiting_[*id - entered_] = std::move(result);
    enter_in_order();
  }

  void on_settled(uint64_t id) override {
    const Extent chunk = unsettled_.extract(id).mapped().chunk;
    if (chunk.size > 0) splitter_.release(chunk);
  }

  // Touching a mapped page that has been cut off the file is a SIGBUS.
  void on_crash(uint64_t id) override {
    const MapTask& task = unsettled_.at(id);
    if (task.kind == TaskKind::map_split) open_unchanged(job_.sources[task.source]);
  }

 private:
  void check_second_run(const PieceResult& piece) const {
    if (has_failed_) return;  // the ledger will come to the first failure
    if (!piece.error.empty()) throw Error(piece.error);
    if (piece.has_failed()) {
      fail("{} changed while the job ran; run it again once the file is at rest",
           escape(job_.sources[piece.source].name));
    }
  }

  void add_runs(const MapResult& result) {
    totals_.runs.insert(totals_.runs.end(), result.flushed.runs.begin(), result.flushed.runs.end());
  }

  void enter_in_order() {
    for (; !waiting_.empty() && waiting_.front(); waiting_.pop_front(), ++entered_) {
      const MapResult& result = waiting_.front().value();
      for (const PieceResult& piece : result.pieces) enter_(piece);
      totals_.pairs += result.pairs;
      add_runs(result);
    }
  }

  JobContext& job_;
  MapTotals& totals_;
  Splitter splitter_;
  const PieceSink& enter_;
  Progress progress_;
  std::map<uint64_t, MapTask> unsettled_;
  uint64_t entered_ = 0;                          // tasks in the ledger
  std::deque<std::optional<MapResult>> waiting_;  // the tasks after those
  bool has_failed_ = false;
};

}  // namespace

void run_map_tasks(JobContext& job, WorkerPool& pool, MapTotals& totals, const PieceSink& enter) {
  MapPhase phase(job, totals, enter);
  pool.run(phase);
}

MapTotals run_map_phase(JobContext& job, WorkerPool& pool) {
  MapTotals totals;
  InputLedger ledger(job, totals);
  run_map_tasks(job, pool, totals, [&](const PieceResult& piece) { ledger.add(piece); });
  ledger.close();
  return totals;
}

}  // namespace millrace
