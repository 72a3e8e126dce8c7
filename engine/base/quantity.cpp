#include "engine/base/quantity.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "engine/base/error.h"

namespace millrace {
namespace {

using Wide = unsigned __int128;

struct Quantity {
  Wide digits = 0;  // the number without its point
  Wide divisor = 1;
  int power = 0;  // 1 for k, 2 for M, ...
  std::string unit;
};

std::optional<Quantity> read_quantity(std::string_view text) {
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  if (number.empty() || number == "." || number.size() > 21 || std::ranges::count(number, '.') > 1) return {};
  Quantity quantity;
  bool past_point = false;
  for (const char c : number) {
    if (c == '.') {
      past_point = true;
    } else {
      quantity.digits = quantity.digits * 10 + (c - '0');
      if (past_point) quantity.divisor *= 10;
    }
  }
  for (const unsigned char c : text.substr(number.size())) quantity.unit += static_cast<char>(std::tolower(c));
  if (const size_t index = std::string_view("kmgt").find(quantity.unit[0]); index != std::string_view::npos) {
    quantity.power = static_cast<int>(index) + 1;
    quantity.unit.erase(0, 1);
  }
  return quantity;
}

Wide scaled_digits(const Quantity& quantity, unsigned base) {
  Wide value = quantity.digits;
  for (int i = 0; i < quantity.power; ++i) value *= base;
  return value;
}

std::string with_prefix(double value, std::string_view gap) {
  constexpr std::array kPrefixes{"", "k", "M", "G", "T", "P", "E"};
  size_t power = 0;
  for (; value >= 999.5 && power + 1 < kPrefixes.size(); ++power) value /= 1000;
  return fmt::format("{:.3g}{}{}", value, gap, kPrefixes[power]);
}

}  // namespace

uint64_t parse_count(std::string_view text, std::string_view what) {
  if (const auto quantity = read_quantity(text); quantity && quantity->unit.empty()) {
    const Wide value = scaled_digits(*quantity, 1000);
    if (value % quantity->divisor == 0 && value / quantity->divisor <= UINT64_MAX) return value / quantity->divisor;
  }
  fail("{} takes a whole number such as 500, 10k or 2.5M, not {}", what, quote(text));
}

uint64_t parse_size(std::string_view text, std::string_view what) {
  const auto quantity = read_quantity(text);
  if (quantity && (quantity->unit.empty() || quantity->unit == "b" || quantity->unit == "ib")) {
    const Wide value = scaled_digits(*quantity, quantity->unit == "b" ? 1000 : 1024) / quantity->divisor;
    if (value <= UINT64_MAX) return value;
  }
  fail("{} takes a size such as 4096, 500MB or 256MiB, not {}", what, quote(text));
}

double parse_real(std::string_view text, std::string_view what) {
  const bool percent = text.ends_with('%');
  const char* end = text.data() + text.size() - (percent ? 1 : 0);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) {
    fail("{} takes a number such as 0.05, not {}", what, quote(text));
  }
  return percent ? value / 100 : value;
}

std::string format_count(uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_rounded(double count) { return with_prefix(count, ""); }

std::string format_size(uint64_t bytes) { return with_prefix(static_cast<double>(bytes), " ") + "B"; }

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

}  // namespace millrace
