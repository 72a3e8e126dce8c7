#include "engine/input/numbers.h"

#include <algorithm>
#include <array>

#include "engine/input/characters.h"

namespace millrace {
namespace {

constexpr size_t kSafeDigits = 18;
constexpr uint64_t kTwoTo63 = uint64_t{1} << 63;
constexpr int64_t kHugeExponent = 1'000'000'000;  // more than a line has digits

bool take(std::string_view& text, char c) {
  const bool found = text.starts_with(c);
  if (found) text.remove_prefix(1);
  return found;
}

// True for a minus.
bool take_sign(std::string_view& text) { return !take(text, '+') && take(text, '-'); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

bool take_exponent(std::string_view& text, int64_t& exponent) {
  if (!take(text, 'e') && !take(text, 'E')) return true;
  const bool negative = take_sign(text);
  const std::string_view digits = take_digits(text);
  for (const char c : digits) exponent = std::min(exponent * 10 + (c - '0'), kHugeExponent);
  if (negative) exponent = -exponent;
  return !digits.empty();
}

// The digits of `whole` and then `fraction`, with the point after `places` of them.
NumberFault evaluate(std::string_view whole, std::string_view fraction, int64_t places, uint64_t& value) {
  value = 0;
  for (const std::string_view digits : {whole, fraction}) {
    for (const char c : digits) {
      if (places-- > 0) {
        if (value > kTwoTo63 / 10) return NumberFault::too_large;
        value = value * 10 + (c - '0');
      } else if (c != '0') {
        return NumberFault::not_whole;
      }
    }
  }
  for (; places > 0 && value != 0; --places) {
    if (value > kTwoTo63 / 10) return NumberFault::too_large;
    value *= 10;
  }
  return NumberFault::none;
}

NumberFault parse_any_spelling(std::string_view text, int64_t& value) {
  const bool negative = take_sign(text);
  const std::string_view whole = take_digits(text);
  const std::string_view fraction = take(text, '.') ? take_digits(text) : "";
  if (whole.empty() && fraction.empty()) return NumberFault::not_a_number;
  if (text.empty() ? fraction.size() == 3
                   : text.find_first_not_of("0123456789,.") == std::string_view::npos && holds(text, ',')) {
    return NumberFault::ambiguous;
  }
  int64_t exponent = 0;
  if (!take_exponent(text, exponent) || !text.empty()) return NumberFault::not_a_number;
  uint64_t magnitude = 0;
  const NumberFault fault = evaluate(whole, fraction, std::ssize(whole) + exponent, magnitude);
  if (fault != NumberFault::none) return fault;
  if (magnitude > (negative ? kTwoTo63 : kTwoTo63 - 1)) return NumberFault::too_large;
  value = static_cast<int64_t>(negative ? 0 - magnitude : magnitude);
  return NumberFault::none;
}

}  // namespace

NumberFault parse_number(std::string_view text, int64_t& value) {
  if (text.empty() || text.size() > kSafeDigits) return parse_any_spelling(text, value);
  int64_t plain = 0;
  for (const char c : text) {
    if (!is_digit(c)) return parse_any_spelling(text, value);
    plain = plain * 10 + (c - '0');
  }
  value = plain;
  return NumberFault::none;
}

std::string_view explain(NumberFault fault) {
  static constexpr std::array<std::string_view, 5> kWords{
      "is a number", "is not a number", "has a comma or point that means different things in different countries",
      "is not a whole number", "is past the limit of 2^63"};
  return kWords.at(static_cast<size_t>(fault));
}

}  // namespace millrace
