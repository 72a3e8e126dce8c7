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

enum NameByte : uint8_t { kDigit = 1, kLetter = 2, kJoiner = 4, kDot = 8, kForeign = 16 };

constexpr auto kNameBytes = [] {
  std::array<uint8_t, 256> kinds{};
  for (size_t byte = 0; byte < kinds.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    kinds[byte] = is_digit(c)            ? kDigit
                  : is_letter(c)         ? kLetter
                  : c == '-' || c == '_' ? kJoiner
                  : c == '.'             ? kDot
                                         : kForeign;
  }
  return kinds;
}();

// Labels of one to three digits, given that there are only digits and single dots.
bool is_ipv4(std::string_view key) {
  size_t label_size = 0;
  for (const char c : key) {
    label_size = c == '.' ? 0 : label_size + 1;
    if (label_size > 3) return false;
  }
  return label_size > 0 && std::ranges::count(key, '.') == 3;
}

// IPv4 or a host name. The loop has no branch, since a log of host names comes here for every line.
bool is_dotted(std::string_view key) {
  unsigned seen = 0;
  unsigned previous = kDot;
  unsigned repeated = 0;
  for (const unsigned char c : key) {
    const unsigned kind = kNameBytes[c];
    seen |= kind;
    repeated |= kind & previous;
    previous = kind;
  }
  if ((seen & kForeign) != 0 || (seen & kDot) == 0 || (repeated & kDot) != 0) return false;
  if (seen == (kDigit | kDot)) return is_ipv4(key);
  return std::ranges::any_of(key.substr(key.rfind('.')), is_letter);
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
