#include "engine/run/splitter.h"

#include <algorithm>
#include <utility>

#include "engine/input/settle.h"

namespace millrace {
namespace {

constexpr uint64_t kLargestChunk = uint64_t{1} << 20;    // it is copied once, best within the cache
constexpr uint64_t kCostOfOpening = uint64_t{32} << 10;  // in bytes of text that take as long

}  // namespace

Splitter::Splitter(JobContext& job)
    : job_(job),
      chunks_(std::min({job.sizing.split_size, kLargestChunk, job.budget.unsettled_stream / 2})),
      chunk_pool_(job.store) {
  for (uint32_t source = 0; source < job.sources.size(); ++source) total_bytes_ += end_of(source);
}

std::optional<MapTask> Splitter::next() {
  while (source_ < job_.sources.size()) {
    if (!is_open_) {
      if (goes_whole()) return next_files();
      open_source();
    }
    if (!stream_) return next_split();
    if (!chunks_.is_ready(*stream_)) break;
    if (std::optional<MapTask> task = next_chunk()) return task;
  }
  return {};
}

uint64_t Splitter::end_of(uint32_t source) const {
  return job_.stretches.contains(source) ? job_.stretches.at(source).end : job_.sources[source].size;
}

bool Splitter::goes_whole() const {
  const Source& source = job_.sources[source_];
  if (!source.is_regular || job_.stretches.contains(source_)) return false;
  if (source.compression == Compression::none) return source.size <= job_.sizing.split_size;
  // Decoding is the slow part, so spread it, unless this file would keep one worker busy long after the others.
  return job_.sizing.workers() > 1 && source.size * job_.sizing.workers() <= total_bytes_ + total_bytes_ / 4;
}

MapTask Splitter::next_files() {
  MapTask task{.kind = TaskKind::map_files, .source = source_, .source_count = 0};
  for (uint64_t size = 0; size < job_.sizing.split_size && source_ < job_.sources.size() && goes_whole();
       ++task.source_count) {
    size += job_.sources[source_].size + kCostOfOpening;
    close_source();
  }
  return task;
}

void Splitter::open_source() {
  is_open_ = true;
  gave_chunk_ = false;
  if (const auto stretch = job_.stretches.find(source_); stretch != job_.stretches.end()) {
    layout_ = stretch->second.layout;
    offset_ = stretch->second.begin;
    return;
  }
  const Source& source = job_.sources[source_];
  TextStream stream(source);
  layout_ = settle_layout(stream, job_.spec.input, source.name);
  offset_ = layout_.header_bytes;
  if (!stream.is_mappable() || offset_ >= source.size) stream_.emplace(std::move(stream));
}

std::optional<MapTask> Splitter::next_chunk() {
  const std::string_view text = chunks_.next(*stream_);
  MapTask task{.kind = TaskKind::map_chunk, .source = source_, .layout = layout_};
  // A source with no lines still gets a task, which reports its layout.
  const bool is_first = !std::exchange(gave_chunk_, true);
  if (text.empty()) {
    close_source();
    return is_first ? std::optional(task) : std::nullopt;
  }
  task.chunk = chunk_pool_.take(text.size());
  job_.store.write(task.chunk, text);
  return task;
}

MapTask Splitter::next_split() {
  const uint64_t size = end_of(source_);
  const uint64_t end = std::min(size, (offset_ / job_.sizing.split_size + 1) * job_.sizing.split_size);
  const MapTask task{.kind = TaskKind::map_split, .source = source_, .layout = layout_, .begin = offset_, .end = end};
  offset_ = end;
  if (end == size) close_source();
  return task;
}

void Splitter::close_source() {
  closed_bytes_ += end_of(source_++);
  is_open_ = false;
  offset_ = 0;
  stream_.reset();
}

uint64_t Splitter::bytes_handed_out() const {
  return closed_bytes_ + (stream_ ? stream_->source_bytes_read() : offset_);
}

}  // namespace millrace
