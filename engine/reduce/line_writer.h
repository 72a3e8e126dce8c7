#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/staged_folder.h"
#include "engine/reduce/range_sorter.h"

namespace millrace {

// Turns sorted line records into the output's bytes.
class LineWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit LineWriter(const Store& store);

  void write(const RangeSorter& lines, const Sink& sink);

 private:
  void append(std::string_view bytes, const Sink& sink);

  const Store& store_;
  Region buffer_;
  size_t used_ = 0;
  std::string stored_;
};

// Writes bytes at an offset in the whole output, into whichever part files they fall.
class PartFiles {
 public:
  // `ends` is where each part ends in the whole output.
  PartFiles(const StagedFolder& folder, std::span<const uint64_t> ends) : folder_(folder), ends_(ends) {}

  void write(std::string_view bytes, uint64_t offset);

 private:
  const StagedFolder& folder_;
  std::span<const uint64_t> ends_;
  size_t open_part_ = SIZE_MAX;
  File file_;
};

}  // namespace millrace
