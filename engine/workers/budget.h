#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace millrace {

// How --memory is divided. Half goes in equal shares to the worker threads, and most of the rest to runs.
struct Budget {
  // What a thread takes whatever the data is: stack, scan columns, buffers, its process's own pages.
  static constexpr uint64_t kFixedPerThread = uint64_t{2} << 20;
  static constexpr uint64_t kLeastPerThread = uint64_t{8} << 20;

  Budget(uint64_t memory, size_t threads)
      : store(memory * 2 / 5),
        share(memory / 2 / threads - kFixedPerThread),
        table(share * 5 / 8),
        largest_range(std::min<uint64_t>(share / 8, uint64_t{2} << 20)),
        unsettled_stream(std::min<uint64_t>(store / 4 / threads, uint64_t{48} << 20)),
        huge_pages(share >= uint64_t{32} << 20) {}

  // Enough that each bucket's segment of a run is worth a read, and within reach of a run's 32-bit offsets.
  size_t run_buffer(size_t buckets) const {
    return std::min(share / 4, std::clamp<uint64_t>(buckets << 14, 256 << 10, 1 << 30));
  }

  uint64_t store;  // runs and stream chunks; beyond this they go to disk
  uint64_t share;  // for one thread
  uint64_t table;
  uint64_t largest_range;     // of output, sorted in one piece; aimed at, by sampling
  uint64_t unsettled_stream;  // stream chunks that one thread may hold up
  bool huge_pages;            // they round every buffer up to 2 MiB
};

}  // namespace millrace
