#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace millrace {

// A line cut into trimmed, unquoted fields, less the empty ones at its end. Reuses its memory from line to line.
class Fields {
 public:
  // `separator` may be kBlanks. Stops once it has `enough` fields. The views are good until the next split.
  void split(std::string_view line, char separator, size_t enough = SIZE_MAX);

  std::span<const std::string_view> all() const { return fields_; }
  size_t size() const { return fields_.size(); }
  size_t trailing_empties() const { return trailing_empties_; }

 private:
  void split_at_blanks(std::string_view line, size_t enough);
  void split_at(char separator, std::string_view line, size_t enough);
  std::string_view undouble_quotes(std::string_view text, size_t line_size);

  std::vector<std::string_view> fields_;
  size_t trailing_empties_ = 0;
  std::string unquoted_;
};

// The field at a position (from 1, or negative from the end); empty if there is none.
inline std::string_view field_at(std::span<const std::string_view> fields, int32_t position) {
  const size_t index = position > 0 ? position - 1 : fields.size() + position;
  return index < fields.size() ? fields[index] : std::string_view();
}

}  // namespace millrace
