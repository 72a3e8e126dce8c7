#include "engine/run/map_worker.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/wire.h"
#include "engine/input/settle.h"

namespace millrace {
namespace {

constexpr size_t kFileChunk = size_t{128} << 10;
// The most input that one thread's death can make the job read again.
constexpr uint64_t kMostUnsettled = uint64_t{1} << 30;
constexpr size_t kMostQuoted = 1024;
constexpr size_t kSkippedBatch = size_t{256} << 10;

}  // namespace

MapWorker::MapWorker(JobContext& job)
    : job_(job),
      scanner_(job.spec.input.job),
      chunks_(kFileChunk),
      combiner_(job.kernel, job.store, job.budget, job.sizing.buckets, job.combines) {}

TaskResult MapWorker::run(const MapTask& task) {
  for (uint32_t source = task.source; source < task.source + task.source_count; ++source) {
    piece_ = {};
    last_rejected_.reset();
    piece_.source = source;
    piece_.layout = task.layout;
    try {
      map_piece(task);
    } catch (const Error& error) {
      piece_.error = error.what();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      piece_.error = fmt::format("{}: {}", escape(job_.sources[source].name), error.what());
    }
    store_skipped();
    unsettled_bytes_ += piece_.bytes;
    if (result_.pieces.emplace_back(std::move(piece_)).has_failed()) break;
  }
  unsettled_chunk_bytes_ += task.chunk.size;
  // Lists are joined in the order of their tasks, so each task's must be in runs of its own.
  const bool settles = job_.kernel.shape().has_list || !combiner_.gains_by_waiting() ||
                       unsettled_bytes_ >= kMostUnsettled || unsettled_chunk_bytes_ >= job_.budget.unsettled_stream;
  return settles ? settle() : TaskResult{encode(std::exchange(result_, {})), false};
}

TaskResult MapWorker::settle() {
  result_.flushed = combiner_.flush();
  unsettled_bytes_ = unsettled_chunk_bytes_ = 0;
  return {encode(std::exchange(result_, {})), true};
}

void MapWorker::map_piece(const MapTask& task) {
  const Source& source = job_.sources[piece_.source];
  if (task.kind == TaskKind::map_files) {
    TextStream stream(source);
    piece_.layout = settle_layout(stream, job_.spec.input, source.name);
    scanner_.set_layout(piece_.layout);
    chunks_.restart();
    for (std::string_view text; !piece_.has_failed() && !(text = chunks_.next(stream)).empty();) map_text(text);
    return;
  }
  scanner_.set_layout(task.layout);
  if (task.kind == TaskKind::map_chunk) {
    map_text(job_.store.read(task.chunk, buffer_));
    job_.store.prepare_ahead();  // the coordinator, which fills the chunks, is the slow side
    return;
  }
  map_text(splits_.map(source, task.layout.header_bytes, task.begin, task.end));
  // A file cut short while it is mapped may read as zeros, and then a bad line is not the cause to report.
  std::vector<BadLineEntry> fatal = std::exchange(piece_.fatal, {});
  open_unchanged(source);
  piece_.fatal = std::move(fatal);
}

void MapWorker::map_text(std::string_view text) {
  piece_.bytes += text.size();
  while (!text.empty()) {
    scanner_.scan(text);
    for (const Scanner::Rejected& bad : scanner_.rejected()) reject_line(bad.line, bad.kind, bad.cause, bad.text);
    if (piece_.has_failed()) return;
    piece_.records += scanner_.records().size;
    job_.kernel.map(scanner_.records(), *this);
    piece_.lines += scanner_.lines();
  }
}

void MapWorker::reject_line(size_t line, LineKind kind, std::string_view cause, std::string_view text) {
  if (piece_.has_failed()) return;
  const auto entry = [&](size_t longest) {
    return BadLineEntry{piece_.lines + line, kind, std::string(cause), std::string(text.substr(0, longest))};
  };
  if (kind == LineKind::past_limit || !job_.spec.input.skip_bad_lines) {
    piece_.fatal.push_back(entry(kMostQuoted));
    return;
  }
  if (piece_.skipped++ == 0) piece_.first_skipped.push_back(entry(kMostQuoted));
  if (job_.folder == nullptr) return;
  skipped_.push_back(entry(text.size()));
  skipped_bytes_ += sizeof(BadLineEntry) + cause.size() + text.size();
  if (skipped_bytes_ >= kSkippedBatch) store_skipped();
}

void MapWorker::store_skipped() {
  if (std::exchange(skipped_bytes_, 0) > 0) piece_.skipped_log.push_back(job_.store.append(encode(skipped_)));
  skipped_.clear();
}

PairSink::Columns MapWorker::columns() {
  PairColumns& pairs = combiner_.pairs();
  return {pairs.keys.data(), pairs.values.data(), pairs.texts.data()};
}

void MapWorker::take(size_t count) {
  result_.pairs += count;
  combiner_.add(count);
  kept_.clear();
}

void MapWorker::reject(size_t index, std::string_view cause) {
  const uint64_t line = piece_.lines + index;
  if (std::exchange(last_rejected_, line) == line) return;
  --piece_.records;
  reject_line(index, LineKind::bad, escape(cause), scanner_.records().texts[index]);
}

}  // namespace millrace
