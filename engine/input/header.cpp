#include "engine/input/header.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <optional>

#include "engine/input/characters.h"
#include "engine/input/default_layout.h"
#include "engine/input/numbers.h"
#include "engine/input/shapes.h"

namespace millrace {
namespace {

bool is_number_or_address(std::string_view cell) {
  int64_t value = 0;
  return parse_number(cell, value) != NumberFault::not_a_number || has_shape(cell, KeyShape::address);
}

bool stands_for_nothing(const std::string& cell) {
  constexpr std::array kWords{"", "-", "?", "na", "n/a", "#n/a", "nan", "nil", "none", "null", "\\N", "unknown"};
  return std::ranges::any_of(kWords, [&](const char* word) { return strcasecmp(cell.c_str(), word) == 0; });
}

// The leading lines, as long as `is_value` finds nothing in them.
template <typename Test>
std::vector<Row> rows_of_words(OpeningLines lines, char separator, Test is_value) {
  std::vector<Row> rows;
  Fields fields;
  for (const OpeningLine& line : possible_header(lines)) {
    fields.split(line.text, separator);
    if (std::ranges::any_of(fields.all(), is_value)) break;
    rows.emplace_back(line, separator);
  }
  return rows;
}

// Lines of words that come before the job's own records.
std::optional<size_t> before_default_record(OpeningLines lines, const WantedFields& wanted, char separator) {
  if (wanted.job() == JobKind::group) return {};
  DefaultRecords records(default_fields(wanted.job()), separator);
  const auto is_record = [&](const OpeningLine& line) { return records.is_record(line.text); };
  const auto first = std::ranges::find_if(lines, is_record);
  if (first == lines.end()) return {};
  const size_t words = rows_of_words({lines.begin(), first}, separator, is_number_or_address).size();
  // With --key, words can be records too. Then an address or two among them does not make the first ones a header.
  DefaultRecords asked_for(wanted, separator);
  const bool may_be_data = words > 0 && asked_for.is_record(lines[words - 1].text);
  if (may_be_data && 2 * std::ranges::count_if(lines, is_record) < std::ssize(lines)) return {};
  return words;
}

// Lines up to one that names the columns, unless one above it could as well be a row of the same table.
size_t through_column_names(OpeningLines lines, const WantedFields& wanted, char separator) {
  if (wanted.job() == JobKind::group && !wanted.any_named()) return 0;
  std::vector<Row> rows;
  for (const OpeningLine& line : possible_header(lines)) {
    const Row& row = rows.emplace_back(line, separator);
    const auto has_value = [](const Row& any) { return std::ranges::any_of(any.cells, is_number_or_address); };
    // A name that the user typed is evidence enough for a title or header that holds a year.
    if (has_value(row) && !wanted.any_named()) break;
    if (!wanted.are_named_in(row.names())) continue;
    const bool below_data = std::any_of(rows.begin(), rows.end() - 1, [&](const Row& above) {
      const bool could_be_record = wanted.is_stated(Role::key) && (separator != kBlanks || row.width() == 1);
      return above.width() == row.width() && (could_be_record || has_value(above));
    });
    return below_data ? 0 : rows.size();
  }
  return 0;
}

// What the rows below a line have in one of its columns.
struct Column {
  size_t numbers = 0;
  size_t words = 0;
  bool repeats_heading = false;
};

std::vector<Column> columns_below(const Row& heading, OpeningLines below, char separator) {
  std::vector<Column> columns(heading.width());
  Fields fields;
  for (const OpeningLine& line : below) {
    if (line.text == heading.line.text) continue;
    fields.split(line.text, separator, columns.size());
    for (size_t i = 0; i < std::min(fields.size(), columns.size()); ++i) {
      const std::string_view cell = fields.all()[i];
      if (cell.empty()) continue;
      const bool is_number = starts_like_number(cell);
      columns[i].numbers += is_number ? 1 : 0;
      columns[i].words += is_number || stands_for_nothing(std::string(cell)) ? 0 : 1;
      columns[i].repeats_heading |= cell == heading.cells[i];
    }
  }
  return columns;
}

enum class Evidence : uint8_t { none, doubtful, clear };

// That a line of words stands over a column of numbers, and so is no row like those below it. A word with a digit in
// it could be a code among numeric ones, unless the job has to add it up.
Evidence heads_numbers(const Row& row, OpeningLines below, const WantedFields& wanted, char separator) {
  const std::vector<Column> columns = columns_below(row, below, separator);
  const Layout layout = default_layout(wanted, separator, false);
  const auto is_among = [&](const FieldList& list, size_t index) {
    return std::ranges::any_of(list.view(), [&](int32_t position) {
      return (position > 0 ? position - 1 : columns.size() + position) == index;
    });
  };
  const size_t least_numbers = wanted.job() == JobKind::group ? 1 : 3;
  Evidence heads = Evidence::none;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Column& column = columns[i];
    if (column.repeats_heading && is_among(layout.keys, i)) return Evidence::none;
    if (stands_for_nothing(row.cells[i]) || column.repeats_heading) continue;
    if (is_among(layout.numbers, i)) {
      if (column.numbers > column.words || below.empty()) heads = Evidence::clear;
    } else if (column.numbers >= least_numbers && column.words == 0) {
      heads = std::max(heads, std::ranges::any_of(row.cells[i], is_digit) ? Evidence::doubtful : Evidence::clear);
    }
  }
  return heads;
}

// Lines up to a header whose names mean nothing to the job, in a file whose fields the user has numbered.
size_t through_unknown_names(const Table& file) {
  const auto& [wanted, name, separator, no_header, lines] = file;
  const std::vector<Row> words = rows_of_words(lines, separator, starts_like_number);
  if (words.empty() || (words.size() == lines.size() && wanted.job() != JobKind::group)) return 0;
  const Row first(lines[std::min(words.size(), lines.size() - 1)], separator);
  // A title or a row of group headings may be padded to the table's width, but leaves most of its cells empty.
  const auto as_wide = std::ranges::find_if(words, [&](const Row& row) {
    const size_t width = row.width() + row.trailing_empties;
    return width == first.width() + first.trailing_empties && 2 * row.filled() > first.width();
  });
  const size_t count = as_wide != words.end() ? as_wide - words.begin() + 1 : words.size();
  const Row& header = words[count - 1];
  if (header.width() < first.width()) return 0;
  const Evidence evidence = heads_numbers(header, lines.subspan(count), wanted, separator);
  if (evidence == Evidence::doubtful) {
    file.refuse(header.line, "the line could be a header or a record",
                fmt::format("give --header {} to pass over it, or --header 0 to count it", header.line.number));
  }
  return evidence == Evidence::clear ? count : 0;
}

}  // namespace

size_t count_header_lines(const Table& file) {
  const auto& [wanted, name, separator, no_header, lines] = file;
  if (lines.empty()) return 0;
  const auto before_record = before_default_record(lines, wanted, separator);
  if (before_record && !wanted.any_named()) return *before_record;
  const size_t count = std::max(through_column_names(lines, wanted, separator), before_record.value_or(0));
  const bool is_by_number = wanted.any_stated() && !wanted.any_named();
  return count == 0 && is_by_number ? through_unknown_names(file) : count;
}

}  // namespace millrace
