#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/region.h"
#include "engine/input/line_parser.h"
#include "engine/input/scan_window.h"
#include "millrace/kernel.h"

namespace millrace {

// Turns text into batches of records: plain lines by the vector path, every other line by LineParser.
class Scanner {
 public:
  struct Rejected {
    size_t line;  // in the batch, from 0
    LineKind kind;
    std::string cause;
    std::string_view text;
  };

  explicit Scanner(JobKind job);

  void set_layout(const Layout& layout);

  // Reads one batch of lines off the front of `text`, which is not empty and ends where a line does (its last line
  // needs no ending). Touches no byte outside `text`. The results are good until the next call.
  void scan(std::string_view& text);

  size_t lines() const { return columns_.lines; }
  const RecordBatch& records() const { return records_; }
  const std::vector<Rejected>& rejected() const { return rejected_; }

 private:
  void scan_long_line(std::string_view& text);
  void mark_possible_headers();
  void parse_odd_lines();
  void move_records(size_t from, size_t count);
  void parse_line(size_t index, std::string_view line);
  std::string_view padded(std::string_view field);

  JobKind job_;
  Layout layout_;
  std::optional<LineParser> parser_;
  Region memory_;
  WindowColumns& columns_;
  char* last_window_;  // a padded copy of the text's end
  Arena copies_;
  RecordBatch records_;
  std::vector<Rejected> rejected_;
};

}  // namespace millrace
