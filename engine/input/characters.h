#pragma once

#include <algorithm>
#include <string_view>

// ASCII classes, whatever the locale.
namespace millrace {

inline constexpr std::string_view kBom = "\xef\xbb\xbf";

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

constexpr bool holds(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
constexpr bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }
constexpr bool is_status(std::string_view text) { return text.size() == 3 && is_digits(text); }

// Numbers, dates, times, phones and most addresses.
constexpr bool starts_like_number(std::string_view cell) {
  const size_t first = cell.find_first_not_of("+-.([");
  return first != std::string_view::npos && is_digit(cell[first]);
}

constexpr std::string_view trim_blanks(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace millrace
