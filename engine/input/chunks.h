#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/file.h"
#include "engine/base/region.h"
#include "engine/input/text_stream.h"

// The two ways in which text reaches the scanner: as mapped splits of a file, and as chunks of a stream. Both hold
// whole lines, but for a line past the limit, of which they hold enough for the scanner to refuse it.
namespace millrace {

// The lines of a mappable source that start in [begin, end), where `first` is the start of its first line.
class MappedSplit {
 public:
  MappedSplit(const File& file, uint64_t file_size, uint64_t first, uint64_t begin, uint64_t end);
  MappedSplit(const MappedSplit&) = delete;
  MappedSplit& operator=(const MappedSplit&) = delete;
  ~MappedSplit();

  std::string_view text() const { return text_; }

 private:
  void* mapping_;
  size_t mapped_;
  std::string_view text_;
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
