#pragma once

#include <cstdint>
#include <optional>

#include "engine/input/chunks.h"
#include "engine/run/context.h"
#include "engine/run/messages.h"

namespace millrace {

// Cuts the sources into map tasks, in input order, as they are asked for.
//   a large plain file                    byte ranges, which workers map
//   small files, or one of many archives  whole files, which workers open and decode
//   a pipe, UTF-16, a large archive       chunks, decoded here while the workers map the ones before
class Splitter {
 public:
  explicit Splitter(JobContext& job);

  // None at the end, or while waiting for a pipe.
  std::optional<MapTask> next();
  bool is_streaming() const { return stream_.has_value(); }
  int waits_on() const { return stream_ ? stream_->waits_on() : -1; }

  // A chunk is kept until its task is settled.
  void release(Extent chunk) { chunk_pool_.give_back(chunk); }

  // Of the sources as they lie on disk.
  uint64_t bytes_handed_out() const;
  uint64_t total_bytes() const { return total_bytes_; }

 private:
  uint64_t end_of(uint32_t source) const;
  bool goes_whole() const;
  MapTask next_files();
  void open_source();
  std::optional<MapTask> next_chunk();
  MapTask next_split();
  void close_source();

  JobContext& job_;
  uint64_t total_bytes_ = 0;
  uint64_t closed_bytes_ = 0;
  uint32_t source_ = 0;
  bool is_open_ = false;
  Layout layout_;
  uint64_t offset_ = 0;
  bool gave_chunk_ = false;
  std::optional<TextStream> stream_;  // none for a mapped file
  ChunkReader chunks_;
  ExtentPool chunk_pool_;
};

}  // namespace millrace
