#pragma once

#include <string>
#include <string_view>

namespace millrace {

// `text` as one CSV cell that a spreadsheet shows as text: what would start a formula gets an apostrophe before it.
// Numbers need no quoting, and negative ones must not come through here.
inline std::string csv_cell(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  const bool is_formula = start != text.npos && std::string_view("=+-@").find(text[start]) != text.npos;
  if (!is_formula && text.find_first_of(",;\"\t\r\n") == text.npos) return std::string(text);
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + '"';
}

}  // namespace millrace
