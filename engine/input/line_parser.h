#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/input/layout.h"

namespace millrace {

enum class LineKind : uint8_t {
  record,
  blank,
  bad,
  past_limit,  // the line or its key is too long: ends the job even under --bad-lines skip
};

// Views into the line or into the parser, good until the next parse.
struct ParsedRecord {
  std::string_view key;
  std::array<int64_t, kMostFields> numbers{};
  std::string_view text;  // under Splitting::whole_line, the line
};

// The one routine that says what a line means.
class LineParser {
 public:
  LineParser(const Layout& layout, JobKind job);

  // `line` comes without its ending.
  LineKind parse(std::string_view line);

  const ParsedRecord& record() const { return record_; }
  // Why the last line was bad or past a limit, as one line of text.
  const std::string& cause() const { return cause_; }

 private:
  Layout layout_;
  JobKind job_;
  ParsedRecord record_;
  std::string cause_;
};

}  // namespace millrace
