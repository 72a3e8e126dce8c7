#include "engine/input/settle.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/base/error.h"
#include "engine/input/characters.h"
#include "engine/input/default_layout.h"
#include "engine/input/header.h"
#include "engine/input/named_layout.h"
#include "engine/input/separator.h"

namespace millrace {
namespace {

// The first row that `is_record` accepts, or failing that the first row.
template <typename Test>
Row first_record(const Table& table, Test is_record) {
  const auto found = std::ranges::find_if(table.rows, is_record, &OpeningLine::text);
  return {found != table.rows.end() ? *found : table.rows[0], table.separator};
}

void refuse_unknown_names(const Table& table, size_t record_width) {
  const JobKind job = table.wanted.job();
  if (table.wanted.any_stated() || job == JobKind::access) return;
  for (const OpeningLine& line : table.header) {
    if (Row(line, table.separator).width() != record_width) continue;
    table.refuse(
        line, "the header is ambiguous, since its names do not say which column is which",
        fmt::format("give --header {} if the columns are in the usual order, or else {}", table.header.back().number,
                    job == JobKind::flow ? "--key, --up and --down" : "--key and --caller"));
  }
}

Layout layout_by_positions(const Table& table, const InputRules& rules) {
  DefaultRecords records(table.wanted, table.separator);
  const size_t width = first_record(table, [&](std::string_view line) { return records.is_record(line); }).width();
  if (!rules.header_lines) refuse_unknown_names(table, width);
  Layout layout = default_layout(table.wanted, table.separator, rules.job == JobKind::flow && width >= kLongFlowFields);
  if (table.wanted.any_stated() && !table.header.empty() && table.separator != kBlanks) {
    const Row header(table.header.back(), table.separator);
    if (header.width() >= width) hold_to_width(table, header, layout);
  }
  return layout;
}

// Counting from the end goes wrong silently on a row that lacks its last value, or so many that the two ends overlap.
void guard_far_end(const Table& table, Layout& layout) {
  const Reach reach = reach_of(layout);
  if (reach.from_end == 0) return;
  LineParser parser(layout, table.wanted.job());
  const Row first = first_record(table, [&](std::string_view line) { return parser.is_record(line); });
  layout.most_trailing_empties = first.trailing_empties;
  const uint32_t both_ends = std::min<size_t>(reach.from_start + reach.from_end, first.width());
  layout.min_fields = std::max(layout.min_fields, both_ends);
}

// In a file of one column, blanks were only the last resort. Taking "New" for "New York" would be a guess.
void guard_single_column(const Table& table, Layout& layout) {
  if (layout.splitting != Splitting::blanks || layout.key_shape != KeyShape::any || layout.min_fields > 1) return;
  const size_t wider = std::ranges::count_if(
      table.rows, [](const OpeningLine& line) { return std::ranges::any_of(trim_blanks(line.text), is_blank); });
  if (wider == 0 || (table.wanted.job() == JobKind::group && 2 * wider < table.rows.size())) layout.max_fields = 1;
}

// Without a header to hold rows to a width, "Rome,1,234" among rows of two fields would add 1.
void guard_thousands(const Table& table, Layout& layout) {
  if (table.wanted.job() != JobKind::group || table.separator != ',' || layout.numbers.size == 0) return;
  if (layout.max_fields != UINT32_MAX || reach_of(layout).from_end > 0) return;
  std::vector<size_t> widths;
  for (const OpeningLine& line : table.rows) {
    const Row row(line, table.separator);
    widths.push_back(row.width() + row.trailing_empties);
  }
  std::ranges::sort(widths);
  layout.usual_fields = std::max<size_t>(widths[(widths.size() - 1) / 2], layout.min_fields);
}

// Marks the header line that looks most like a row. A single word may well be a value too, and so may a line with
// numbers that only --header made a header.
void mark_header(const Table& table, bool names_columns, Layout& layout) {
  if (layout.key_shape != KeyShape::any || layout.numbers.size > 0) return;
  const size_t width = table.first_row().width();
  std::pair<bool, size_t> best;
  for (const OpeningLine& line : table.header) {
    const Row row(line, table.separator);
    const bool may_be_data = !names_columns && std::ranges::any_of(row.cells, starts_like_number);
    const std::pair likeness{row.width() == width, row.filled()};
    if (row.filled() < 2 || may_be_data || likeness <= best) continue;
    best = likeness;
    layout.header_mark = HeaderMark::of(line.text);
  }
}

Layout choose_layout(const Table& table, const InputRules& rules) {
  if (table.rows.empty()) return default_layout(table.wanted, table.separator, false);
  const std::optional<Layout> named = layout_by_names(table);
  Layout layout = named ? *named : layout_by_positions(table, rules);
  guard_far_end(table, layout);
  if (!rules.separator) {
    guard_single_column(table, layout);
    guard_thousands(table, layout);
  }
  mark_header(table, named.has_value(), layout);
  return layout;
}

void refuse_binary(OpeningLines lines, const std::string& name) {
  const auto has_zero = [](const OpeningLine& line) { return holds(line.text, '\0'); };
  if (lines.empty() || !has_zero(lines[0]) || 2 * std::ranges::count_if(lines, has_zero) <= std::ssize(lines)) return;
  fail("{}:{}: this is binary data, or UTF-16 without a byte order mark: {}\n  save it as UTF-8 text", escape(name),
       lines[0].number, quote(lines[0].text));
}

void drop_empty_rows(std::vector<OpeningLine>& lines, char separator) {
  Fields fields;
  std::erase_if(lines, [&](const OpeningLine& line) {
    fields.split(line.text, separator, 1);
    return fields.size() == 0;
  });
}

Layout settle_fields(Opening& opening, const InputRules& rules, const std::string& name) {
  const WantedFields wanted(rules);
  std::vector<OpeningLine> lines = opening.look_ahead();
  if (!rules.separator) refuse_binary(lines, name);
  const OpeningLines may_name = rules.header_lines ? opening.stated_header() : possible_header(lines);
  const char separator = rules.separator ? *rules.separator : choose_separator(lines, may_name, wanted, name);
  drop_empty_rows(lines, separator);
  const size_t found = rules.header_lines ? 0 : count_header_lines({wanted, name, separator, {}, lines});
  if (found == lines.size() && opening.has_more()) {
    fail("{} has too many empty lines before its first record; pass over them with --header", escape(name));
  }
  const OpeningLines header = rules.header_lines ? opening.stated_header() : OpeningLines(lines).first(found);
  const Layout layout = choose_layout({wanted, name, separator, header, OpeningLines(lines).subspan(found)}, rules);
  if (found > 0) opening.consume_through(lines[found - 1]);
  return layout;
}

}  // namespace

Layout settle_layout(TextStream& text, const InputRules& rules, const std::string& name) {
  Opening opening(text, rules.header_lines.value_or(0), name);
  Layout layout = rules.job == JobKind::lines ? Layout() : settle_fields(opening, rules, name);
  layout.header_bytes = opening.consumed_bytes();
  layout.header_lines = opening.consumed_lines();
  return layout;
}

}  // namespace millrace
