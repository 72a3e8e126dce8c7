#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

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

}  // namespace millrace
