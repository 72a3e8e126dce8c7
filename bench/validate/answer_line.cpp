#include "bench/validate/answer_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/quantity.h"
#include "engine/input/characters.h"

namespace millrace::validation {
namespace {

constexpr ptrdiff_t kMostSafeDigits = 18;

// Whether the loose reading would leave the field as it is.
bool is_bare(std::string_view field) {
  if (field.empty() || field.back() == ' ' || field.back() == ',') return false;
  if (is_digit(field.front())) return true;
  return field.front() != ' ' && field.front() != '"' && field.front() != '\'' && !holds(field, '=');
}

const char* field_end(const char* at, const char* end) {
  const size_t size = std::string_view(at, end).find('\t');
  return size == std::string_view::npos ? end : at + size;
}

// Gives the number's end, or null if there is none.
const char* read_digits(const char* at, const char* end, int64_t& value) {
  const bool negative = at != end && *at == '-';
  const char* const first = negative ? at + 1 : at;
  uint64_t magnitude = 0;
  for (at = first; at != end && is_digit(*at); ++at) magnitude = magnitude * 10 + (*at - '0');
  value = static_cast<int64_t>(negative ? -magnitude : magnitude);
  if (at - first > kMostSafeDigits) {
    const bool fits = at - first == kMostSafeDigits + 1 && magnitude <= uint64_t{INT64_MAX} + (negative ? 1 : 0);
    if (!fits) return nullptr;
  }
  return at == first ? nullptr : at;
}

}  // namespace

Columns::Columns(const InputRules& rules) : is_flow(rules.job == JobKind::flow), keys(1), values(is_flow ? 3 : 1) {
  if (rules.job == JobKind::call) list = 0;
  if (rules.job != JobKind::group) return;
  keys = rules.key.size();
  values = rules.columns.size();
  const auto listed = std::ranges::find(rules.columns, Aggregate::list, &GroupColumn::aggregate);
  if (listed != rules.columns.end()) list = listed - rules.columns.begin();
}

int64_t Columns::total(const AnswerLine& line) const {
  if (list != 0) return line.values[is_flow ? 2 : 0];
  return std::ranges::count(line.list, '|') + (line.list.ends_with('|') ? 0 : 1);
}

std::string Columns::describe() const {
  const size_t numbers = values - (list ? 1 : 0);
  return fmt::format("{}{}{}", keys == 1 ? "a key" : counted(keys, "key field"),
                     numbers > 0 ? " and " + counted(numbers, "whole number") : "", list ? " and a list" : "");
}

bool AnswerReader::read_plain(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  for (size_t field = 0; field < columns_.keys; ++field) {
    if (field > 0 && at++ == end) return false;
    const char* const start = at;
    at = field_end(at, end);
    if (loose_ && !is_bare({start, at})) return false;
  }
  line_.key = {text.data(), at};
  for (size_t column = 0; column < columns_.values; ++column) {
    if (at == end || *at++ != '\t') return false;
    if (column == columns_.list) {
      line_.list = {at, column + 1 == columns_.values ? end : field_end(at, end)};
      at += line_.list.size();
      if (!line_.list.ends_with('|')) return false;
      if (loose_ && !is_digit(line_.list.front()) && !is_bare(line_.list)) return false;
    } else if (at = read_digits(at, end, line_.values[column]); at == nullptr) {
      return false;
    }
  }
  return at == end && !line_.key.empty();
}

}  // namespace millrace::validation
