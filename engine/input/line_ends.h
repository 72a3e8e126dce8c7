#pragma once

#include <algorithm>
#include <string_view>

// LF, CRLF and a lone CR each end a line.
namespace millrace {

inline bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

// The position of the first CR or LF, or the size. Searches in steps, so that a text of CRs is not searched to its end
// for each line's LF.
inline size_t find_line_end(std::string_view text) {
  constexpr size_t kStep = 512;
  for (size_t from = 0; from < text.size(); from += kStep) {
    const std::string_view step = text.substr(from, kStep);
    const size_t feed = step.find('\n');
    const size_t found = std::min(feed, step.substr(0, feed).find('\r'));
    if (found != std::string_view::npos) return from + found;
  }
  return text.size();
}

// Where the next line starts, given where one ends.
inline size_t skip_line_end(std::string_view text, size_t end) {
  const bool two_bytes = end + 1 < text.size() && text[end] == '\r' && text[end + 1] == '\n';
  return std::min(text.size(), end + (two_bytes ? 2 : 1));
}

}  // namespace millrace
