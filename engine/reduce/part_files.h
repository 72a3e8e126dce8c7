#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>

#include "engine/base/staged_folder.h"

namespace millrace {

// An empty part file that is to get `size` bytes.
void create_part(const StagedFolder& folder, uint32_t part, uint64_t size);

// Writes bytes at an offset in the whole output, into whichever part files they fall.
class PartFiles {
 public:
  // `ends` is where each part ends in the whole output.
  PartFiles(const StagedFolder& folder, std::span<const uint64_t> ends) : folder_(folder), ends_(ends) {}

  void write(std::string_view bytes, uint64_t offset);

 private:
  struct Piece {
    size_t part;
    uint64_t place;
    uint64_t size;
  };
  struct OpenPart {
    size_t part = SIZE_MAX;
    File file;
  };

  const File& open(size_t part, OpenPart& last) const;
  void uncache_behind(Piece written);

  const StagedFolder& folder_;
  std::span<const uint64_t> ends_;
  OpenPart writing_;
  OpenPart uncaching_;
  std::deque<Piece> cached_;
  uint64_t cached_bytes_ = 0;
};

}  // namespace millrace
