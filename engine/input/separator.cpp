#include "engine/input/separator.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "engine/base/error.h"
#include "engine/input/characters.h"
#include "engine/input/default_layout.h"

namespace millrace {
namespace {

constexpr std::array kSeparators{'\t', ',', ';', '|', kBlanks};

bool occurs(char separator, std::string_view line) {
  return holds(line, separator) || (separator == kBlanks && holds(line, '\t'));
}

// Stops as soon as the answer is known. Rows of empty fields, as spreadsheets save them, have no vote.
template <typename Test>
bool half_pass(OpeningLines lines, char separator, Test test) {
  const auto votes = [&](const OpeningLine& line) {
    return std::ranges::any_of(line.text, [&](char c) { return c != separator && !is_blank(c); });
  };
  const auto voters = std::ranges::count_if(lines, votes);
  std::ptrdiff_t passed = 0;
  std::ptrdiff_t failed = 0;
  for (const OpeningLine& line : lines) {
    if (!votes(line)) continue;
    ++(occurs(separator, line.text) && test(line.text) ? passed : failed);
    if (2 * passed >= voters || 2 * failed > voters) break;
  }
  return 2 * passed >= voters;
}

bool occurs_in_half(OpeningLines lines, char separator) {
  return half_pass(lines, separator, [](std::string_view) { return true; });
}

template <typename Test>
std::optional<char> first_separator(Test test) {
  const auto* found = std::ranges::find_if(kSeparators, test);
  return found != kSeparators.end() ? std::optional(*found) : std::nullopt;
}

// As in "1,234<tab>110", where the comma belongs to a number.
bool has_tab_between_digits(std::string_view line) {
  const size_t tab = line.find('\t', 1);
  return tab < line.size() - 1 && is_digit(line[tab - 1]) && is_digit(line[tab + 1]);
}

std::optional<char> by_default_records(OpeningLines lines, JobKind job) {
  if (job == JobKind::group) return is_web_log(lines) ? std::optional(kBlanks) : std::nullopt;
  const WantedFields wanted = default_fields(job);
  Fields fields;
  return first_separator([&](char separator) {
    if (!occurs_in_half(lines, separator)) return false;
    DefaultRecords records(wanted, separator);
    return half_pass(lines, separator, [&](std::string_view line) {
      if (separator == ',' && has_tab_between_digits(line)) return false;
      fields.split(line, separator, 2);
      return fields.size() >= 2 && records.is_record(line);
    });
  });
}

std::optional<char> by_column_names(OpeningLines header, const WantedFields& wanted, size_t least_fields) {
  if (wanted.job() == JobKind::group && !wanted.any_named()) return {};
  Fields fields;
  return first_separator([&](char separator) {
    return std::ranges::any_of(header, [&](const OpeningLine& line) {
      if (least_fields > 1 && !occurs(separator, line.text)) return false;
      fields.split(line.text, separator);
      return fields.size() >= least_fields && wanted.are_named_in(fields.all());
    });
  });
}

// How much a separator makes a table of the lines. Members are in order of weight.
struct Fit {
  size_t clean_lines = 0;  // records with no stray quote
  size_t even_lines = 0;   // with the most common number of fields
  size_t width = 0;        // that number

  auto operator<=>(const Fit&) const = default;
};

Fit fit_of(char separator, OpeningLines lines, const WantedFields& wanted) {
  LineParser parser(default_layout(wanted, separator, false), wanted.job());
  Fields fields;
  std::map<size_t, size_t> lines_by_width;
  Fit fit;
  for (const OpeningLine& line : lines) {
    fields.split(line.text, separator);
    const bool stray_quote =
        std::ranges::any_of(fields.all(), [](std::string_view field) { return holds(field, '"'); });
    if (!stray_quote && parser.is_record(line.text)) ++fit.clean_lines;
    const size_t width = fields.size() + fields.trailing_empties();
    if (width > 1 && ++lines_by_width[width] > fit.even_lines) fit = {fit.clean_lines, fit.even_lines + 1, width};
  }
  return fit;
}

// The group job has no records of its own to go by, and text often holds commas in a file of semicolons or bars.
std::optional<char> by_fit(OpeningLines lines, const WantedFields& wanted, const std::string& name) {
  const uint32_t needed = std::max(2U, default_layout(wanted, kBlanks, false).min_fields);
  Fields fields;
  std::string candidates;
  for (const char separator : kSeparators) {
    const bool gives_enough = half_pass(lines, separator, [&](std::string_view line) {
      fields.split(line, separator, needed);
      return fields.size() + fields.trailing_empties() >= needed;
    });
    if (!gives_enough || (separator == kBlanks && !candidates.empty())) continue;
    if (separator == '\t') return separator;
    candidates += separator;
  }
  if (candidates.empty()) return {};
  if (candidates.size() == 1) return candidates[0];
  std::multimap<Fit, char, std::greater<>> ranked;
  for (const char separator : candidates) ranked.emplace(fit_of(separator, lines, wanted), separator);
  const auto& [best, separator] = *ranked.begin();
  if (ranked.count(best) == 1) return separator;
  fail("{}:{}: the separator could be '{}' or '{}': {}\n  say which with --separator", escape(name), lines[0].number,
       separator, std::next(ranked.begin())->second, quote(lines[0].text));
}

}  // namespace

bool is_web_log(OpeningLines lines) {
  constexpr size_t kUpToBytes = 6;
  WebLogFields fields;
  return !lines.empty() &&
         half_pass(lines, kBlanks, [&](std::string_view line) { return split_web_log(line, kUpToBytes, fields); });
}

char choose_separator(OpeningLines lines, OpeningLines header, const WantedFields& wanted, const std::string& name) {
  if (const auto separator = by_default_records(lines, wanted.job()); separator && !lines.empty()) return *separator;
  if (const auto separator = by_column_names(header, wanted, 2)) return *separator;
  if (wanted.any_named() && by_column_names(header, wanted, 1)) return '\t';  // one column: leave its values whole
  if (wanted.job() == JobKind::group) {
    if (const auto separator = by_fit(lines, wanted, name)) return *separator;
  }
  return first_separator([&](char separator) { return occurs_in_half(lines, separator); }).value_or(kBlanks);
}

}  // namespace millrace
