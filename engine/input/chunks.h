#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/region.h"
#include "engine/input/text_stream.h"

// The two ways in which text reaches the scanner: as mapped splits of a file, and as chunks of a stream. Both hold
// whole lines, but for a line past the limit, of which they hold enough for the scanner to refuse it.
namespace millrace {

// Keeps some splits' worth of a file mapped, since each unmapping interrupts all the threads of a process.
class SplitMapper {
 public:
  SplitMapper() = default;
  SplitMapper(const SplitMapper&) = delete;
  SplitMapper& operator=(const SplitMapper&) = delete;
  ~SplitMapper() { unmap(); }

  // The lines of a mappable source that start in [begin, end), where `first` is the start of its first line.
  // Good until the next call.
  std::string_view map(const Source& source, uint64_t first, uint64_t begin, uint64_t end);

 private:
  std::string_view bytes(const Source& source, uint64_t begin, uint64_t end);
  void unmap();

  const Source* source_ = nullptr;
  uint64_t offset_ = 0;
  std::string_view mapped_;
};

class ChunkReader {
 public:
  explicit ChunkReader(size_t chunk_size);

  // About chunk_size bytes of `stream`, good until the next call; empty at its end.
  std::string_view next(TextStream& stream);
  // Reads what has arrived. True once `next` will not wait for a pipe.
  bool is_ready(TextStream& stream) { return fill(stream, false); }

  // Forgets what is left of a stream that was not read to its end.
  void restart();

 private:
  bool fill(TextStream& stream, bool wait);

  size_t chunk_size_;
  Region buffer_;
  size_t given_ = 0;
  size_t ready_ = 0;  // the size of the next chunk, once it is known
  size_t filled_ = 0;
  size_t searched_ = 0;  // no chunk can end in the bytes before this
};

}  // namespace millrace
