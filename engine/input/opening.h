#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/input/text_stream.h"

namespace millrace {

inline constexpr size_t kMostHeaderLines = 10;

struct OpeningLine {
  std::string_view text;
  uint64_t number;  // from 1
  uint64_t end;     // the offset after its line ending
};

using OpeningLines = std::span<const OpeningLine>;

inline OpeningLines possible_header(OpeningLines lines) {
  return lines.first(std::min(lines.size(), kMostHeaderLines));
}

// The first lines of a file: all the evidence that its layout is settled from.
class Opening {
 public:
  // Consumes a BOM and `header_lines` lines.
  Opening(TextStream& text, uint64_t header_lines, const std::string& name);

  // The last few of the consumed lines that are not blank.
  OpeningLines stated_header() const { return stated_; }
  // A hundred lines that are not blank, without consuming them. Stops after 16 MiB, or at a line past the limit.
  std::vector<OpeningLine> look_ahead();
  // Whether look_ahead stopped because it had seen enough.
  bool has_more() const { return has_more_; }
  // Ends the life of what look_ahead gave.
  void consume_through(const OpeningLine& line);

  uint64_t consumed_bytes() const { return bytes_; }
  uint64_t consumed_lines() const { return lines_; }

 private:
  TextStream& text_;
  uint64_t bytes_ = 0;
  uint64_t lines_ = 0;
  bool has_more_ = false;
  std::vector<std::string> stated_text_;
  std::vector<OpeningLine> stated_;
};

}  // namespace millrace
