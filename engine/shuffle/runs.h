#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/region.h"
#include "engine/shuffle/store.h"

// A run is records grouped by bucket, in one extent: buckets + 1 offsets of 32 bits, then each bucket's segment.
// Records keep their order within a bucket. Map tasks bucket by hash; reduce tasks bucket by sort range.
namespace millrace {

class RunWriter {
 public:
  // Holds about `memory` bytes, and writes a run whenever they are full.
  RunWriter(Store& store, size_t buckets, size_t memory, bool huge_pages);

  // Room for a record of up to `most` bytes, and 32 more that may be scribbled on. Follow with commit.
  char* reserve(size_t bucket, size_t most) {
    if (most + kSlack > static_cast<size_t>(cursors_[bucket].end - cursors_[bucket].at)) add_block(bucket, most);
    char* at = cursors_[bucket].at;
    __builtin_prefetch(at + 128, 1);  // too many streams for the CPU to follow by itself
    return at;
  }
  void commit(size_t bucket, char* record_end) { cursors_[bucket].at = record_end; }

  // Something is held, and it has not filled a run since the last finish.
  bool is_on_first_run() const { return runs_.empty() && !blocks_.empty(); }

  // Writes what is held, and gives the runs written since the last call, in order.
  std::vector<Extent> finish();

 private:
  static constexpr size_t kSlack = 32;

  struct Cursor {
    char* at = nullptr;
    char* end = nullptr;
  };
  struct Block {
    uint32_t bucket;
    char* begin;
    char* end;  // known once the bucket has moved on
  };

  void add_block(size_t bucket, size_t most);
  void close_block(size_t bucket);
  void write_run();

  Store& store_;
  size_t block_size_;
  Region memory_;
  size_t used_ = 0;
  std::vector<Cursor> cursors_;
  std::vector<uint32_t> open_blocks_;  // for each bucket, in blocks_
  std::vector<Block> blocks_;
  std::vector<Extent> runs_;
};

// Reads buckets [first, last) of many runs.
class RunReader {
 public:
  RunReader(const Store& store, std::span<const Extent> runs, size_t first, size_t last);

  // Calls `visit` with each of the bucket's padded segments, in the runs' order, while it returns true.
  template <typename Visit>
  bool for_each_segment(size_t bucket, Visit visit) {
    for (size_t run = 0; run < runs_.size(); ++run) {
      if (run + 1 < runs_.size()) store_.prefetch(segment(run + 1, bucket));
      const Extent extent = segment(run, bucket);
      if (extent.size > 0 && !visit(store_.read(extent, buffer_))) return false;
    }
    return true;
  }

  uint64_t bytes_in(size_t bucket) const {
    uint64_t bytes = 0;
    for (size_t run = 0; run < runs_.size(); ++run) bytes += segment(run, bucket).size;
    return bytes;
  }

 private:
  Extent segment(size_t run, size_t bucket) const {
    const uint32_t* offset = &offsets_[run * width_ + bucket - first_];
    return runs_[run].part(offset[0], offset[1] - offset[0]);
  }

  const Store& store_;
  std::span<const Extent> runs_;
  size_t first_;
  size_t width_;
  std::vector<uint32_t> offsets_;
  std::string buffer_;
};

// The run alone, where other bytes follow it.
Extent run_at_start_of(const Store& store, Extent bytes);

// Gives back what it can of the buckets before `first_needed`. The rest of each run stays readable.
void release_buckets(Store& store, std::span<const Extent> runs, size_t first_needed);

}  // namespace millrace
