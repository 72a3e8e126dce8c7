#pragma once

#include <algorithm>
#include <string_view>

// LF, CRLF and a lone CR each end a line.
namespace millrace {

inline bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

// The position of the first CR or LF, or the size.
inline size_t find_line_end(std::string_view text) { return std::ranges::find_if(text, ends_line) - text.begin(); }

// Where the next line starts, given where one ends.
inline size_t skip_line_end(std::string_view text, size_t end) {
  const bool two_bytes = end + 1 < text.size() && text[end] == '\r' && text[end + 1] == '\n';
  return std::min(text.size(), end + (two_bytes ? 2 : 1));
}

}  // namespace millrace
