#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/input/fields.h"
#include "engine/input/layout.h"
#include "engine/input/web_log.h"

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
  // Quicker than parse on a bad line, and leaves no cause to rely on.
  bool is_record(std::string_view line);

  const ParsedRecord& record() const { return record_; }
  // Why the last line was bad or past a limit, as one line of text.
  const std::string& cause() const { return cause_; }

 private:
  using FieldViews = std::span<const std::string_view>;

  LineKind parse_fields(std::string_view line);
  LineKind parse_web_log(std::string_view line);
  LineKind read_record(FieldViews fields);
  // Each of these gives false once it has set the cause.
  bool check_against_header(std::string_view line);
  bool check_field_count();
  bool check_last_fields();
  bool read_text(FieldViews fields, Role role, int32_t position, std::string_view& text);
  bool read_key(FieldViews fields);
  bool read_numbers(FieldViews fields);
  bool read_listed(FieldViews fields);
  bool refuse(std::string cause);
  bool refuse_field(Role role, int32_t position, std::string_view field, std::string_view why);

  Layout layout_;
  JobKind job_;
  bool explains_ = true;
  bool counts_from_end_;
  size_t fields_needed_;  // a line is split no further
  Fields fields_;
  WebLogFields web_log_;
  std::string joined_key_;
  ParsedRecord record_;
  std::string cause_;
};

}  // namespace millrace
