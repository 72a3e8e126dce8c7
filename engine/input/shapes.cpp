#include "engine/input/shapes.h"

#include <arpa/inet.h>

#include <array>

#include "engine/input/characters.h"

namespace millrace {
namespace {

bool is_phone(std::string_view key) {
  bool has_digit = false;
  for (const char c : key) {
    if (is_digit(c)) {
      has_digit = true;
    } else if (c != '+' && c != '-' && c != ' ' && c != '(' && c != ')' && c != '*' && c != '#') {
      return false;
    }
  }
  return has_digit;
}

// IPv4 or a host name: labels joined by dots.
bool is_dotted(std::string_view key) {
  size_t dots = 0;
  size_t label_size = 0;
  bool label_has_letter = false;
  bool is_numeric = true;
  for (const char c : key) {
    if (c == '.') {
      if (label_size == 0) return false;
      ++dots;
      label_size = 0;
      label_has_letter = false;
      continue;
    }
    if (!is_digit(c) && !is_letter(c) && c != '-' && c != '_') return false;
    ++label_size;
    label_has_letter |= is_letter(c);
    is_numeric &= is_digit(c) && label_size <= 3;
  }
  return is_numeric ? dots == 3 && label_size > 0 : dots > 0 && label_has_letter;
}

bool is_ipv6(std::string_view key) {
  if (const size_t zone = key.find('%'); zone != std::string_view::npos) {  // as in fe80::1%eth0
    if (!std::ranges::all_of(key.substr(zone + 1), [](char c) { return is_digit(c) || is_letter(c); })) return false;
    key = key.substr(0, zone);
  }
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (key.size() >= text.size() || holds(key, '\0')) return false;
  key.copy(text.data(), key.size());
  in6_addr address{};
  return inet_pton(AF_INET6, text.data(), &address) == 1;
}

bool is_address(std::string_view key) { return is_dotted(key) || key == "localhost" || is_ipv6(key); }

}  // namespace

bool has_shape(std::string_view key, KeyShape shape) {
  return shape == KeyShape::any || (shape == KeyShape::phone ? is_phone(key) : is_address(key));
}

}  // namespace millrace
