#include "engine/input/settle.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/base/error.h"
#include "engine/input/characters.h"
#include "engine/input/default_layout.h"
#include "engine/input/header.h"
#include "engine/input/opening.h"
#include "engine/input/separator.h"

namespace millrace {
namespace {

// What is known of a file once its separator and header are.
struct Table {
  const WantedFields& wanted;
  const std::string& name;
  char separator;
  OpeningLines header;
  OpeningLines rows;

  [[noreturn]] void refuse(const OpeningLine& line, std::string_view cause, std::string_view advice) const {
    fail("{}:{}: {}: {}\n  {}", escape(name), line.number, cause, quote(line.text), advice);
  }
};

struct FirstRecord {
  Row row;
  bool is_long;
  bool fits;  // false if no row is a record, and this is merely the first row
};

FirstRecord find_first_record(const Table& table) {
  DefaultRecords records(table.wanted, table.separator);
  for (const OpeningLine& line : table.rows) {
    Row row(line, table.separator);
    const bool is_long = table.wanted.job() == JobKind::flow && row.cells.size() >= kLongFlowFields;
    if (is_long ? records.is_long(line.text) : records.is_short(line.text)) return {std::move(row), is_long, true};
  }
  const Row row(table.rows[0], table.separator);
  return {row, table.wanted.job() == JobKind::flow && row.cells.size() >= kLongFlowFields, false};
}

// The header line that names the columns. People who type a header often space it out, whatever the rows use.
std::optional<Row> find_names(const Table& table) {
  for (const char separator : {table.separator, kBlanks}) {
    for (size_t i = table.header.size(); i-- > 0;) {
      Row row(table.header[i], separator);
      if (separator == kBlanks)
        std::erase_if(row.cells, [](const std::string& cell) { return cell == "#" || cell[0] == '('; });
      if (!table.wanted.are_named_in(row.names())) continue;
      // Words of a title, such as "Visits by IP", are no names.
      const bool is_sure = separator == table.separator &&
                           (separator != kBlanks || table.wanted.all().size() > 1 || table.wanted.any_named());
      const Row first(table.rows[0], table.separator);
      if (is_sure || row.cells.size() == first.cells.size()) return row;
    }
  }
  return {};
}

// A row wider than its header has a separator in a value, which shifts the rest. Blanks hide an empty value, which
// does the same, so there a narrower row is bad too unless only leading fields are read.
void hold_to_width(const Table& table, const Row& header, Layout& layout) {
  if (table.wanted.job() == JobKind::access && layout.key_shape != KeyShape::any && layout.keys.positions[0] == 1)
    return;
  const size_t first_width = Row(table.rows[0], table.separator).cells.size();
  const size_t width = std::clamp(first_width, header.cells.size(), header.cells.size() + header.trailing_empties);
  layout.max_fields = std::max<uint32_t>(width, layout.min_fields);
  if (table.separator == kBlanks && layout.min_fields > table.wanted.all().size())
    layout.min_fields = layout.max_fields;
}

Layout layout_by_names(const Table& table, const Row& header) {
  const WantedFields& wanted = table.wanted;
  const bool fits_default = wanted.job() != JobKind::group &&
                            DefaultRecords(default_fields(wanted.job()), table.separator).is_record(table.rows[0].text);
  const bool is_long = fits_default && wanted.job() == JobKind::flow && header.cells.size() >= kLongFlowFields;
  std::vector<int32_t> positions;
  bool all_default = is_long;
  for (const WantedField& field : wanted.all()) {
    std::vector<int32_t> found = field.position != 0 ? std::vector{field.position} : wanted.find(field, header.names());
    int32_t usual = default_position(wanted.job(), field.role, is_long);
    if (usual < 0) usual += static_cast<int32_t>(header.cells.size()) + 1;
    if (fits_default && !field.is_stated() && std::ranges::count(found, usual) > 0) found = {usual};
    if (found.size() > 1) {
      table.refuse(
          header.line,
          fmt::format("fields {} and {} could both be the {}", found[0], found[1], role_name(wanted.job(), field.role)),
          "give the field's number with --key or its like");
    }
    all_default &= !field.is_stated() && found[0] == usual;
    positions.push_back(found[0]);
  }
  // The long layout counts from the end and checks the status, which copes with ragged rows and catches cut ones.
  Layout layout =
      all_default ? default_layout(wanted, table.separator, true) : wanted.layout_at(positions, table.separator);
  if (!all_default) hold_to_width(table, header, layout);
  return layout;
}

Layout layout_by_positions(const Table& table) {
  const WantedFields& wanted = table.wanted;
  const FirstRecord first = find_first_record(table);
  Layout layout = default_layout(wanted, table.separator, first.is_long);
  if (wanted.job() == JobKind::group && !table.header.empty() && table.separator != kBlanks) {
    const Row header(table.header.back(), table.separator);
    if (header.cells.size() >= first.row.cells.size()) hold_to_width(table, header, layout);
  }
  return layout;
}

void refuse_unknown_names(const Table& table) {
  const WantedFields& wanted = table.wanted;
  if (wanted.any_stated() || wanted.job() == JobKind::access) return;
  const size_t width = find_first_record(table).row.cells.size();
  for (const OpeningLine& line : table.header) {
    if (Row(line, table.separator).cells.size() != width) continue;
    table.refuse(
        line, "the header's names do not say which column is which, so the file is ambiguous",
        fmt::format("give --header {} if the columns are in the usual order, or else {}", table.header.back().number,
                    wanted.job() == JobKind::flow ? "--key, --up and --down" : "--key and --caller"));
  }
}

[[noreturn]] void refuse_missing_name(const Table& table) {
  const OpeningLine& line = table.header.empty() ? table.rows[0] : table.header.back();
  const Row row(line, table.separator);
  for (const WantedField& field : table.wanted.all()) {
    if (field.position != 0 || !table.wanted.find(field, row.names()).empty()) continue;
    table.refuse(
        line,
        fmt::format("no header names a field {}",
                    field.name.empty() ? fmt::format("for the {}", role_name(table.wanted.job(), field.role))
                                       : quote(field.name)),
        "check the name, give the field's number with --key or its like, or say where the header ends with --header");
  }
  table.refuse(line, "the header does not fit the rows below it", "describe the file with --separator and --header");
}

Layout web_log_layout(const Table& table) {
  std::vector<int32_t> positions;
  for (WantedField field : table.wanted.all()) {
    if (field.name == "referer") field.name = "referrer";  // as HTTP spells it
    const auto found = field.name.empty() ? std::vector<int32_t>() : table.wanted.find(field, kWebLogNames);
    if (found.empty()) {
      table.refuse(table.rows[0],
                   field.name.empty() ? "fields of a web server log go all by name or all by number"
                                      : "a web server log has no field " + quote(field.name),
                   "its names are client, time, method, path, status, bytes, referrer and agent");
    }
    positions.push_back(found[0]);
  }
  Layout layout = table.wanted.layout_at(positions, kBlanks);
  layout.splitting = Splitting::web_log;
  return layout;
}

// Counting from the end goes wrong silently on a row that lacks its last value, or so many that the two ends overlap.
void guard_far_end(const Table& table, Layout& layout) {
  const Reach reach = reach_of(layout);
  if (reach.from_end == 0) return;
  LineParser parser(layout, table.wanted.job());
  const auto is_record = [&](const OpeningLine& line) { return parser.parse(line.text) == LineKind::record; };
  const auto found = std::ranges::find_if(table.rows, is_record);
  const Row first(found != table.rows.end() ? *found : table.rows[0], table.separator);
  layout.most_trailing_empties = first.trailing_empties;
  layout.min_fields =
      std::max<uint32_t>(layout.min_fields, std::min<size_t>(reach.from_start + reach.from_end, first.cells.size()));
}

// In a file of one column, blanks were only the last resort. Taking "New" for "New York" would be a guess.
void guard_single_column(const Table& table, Layout& layout) {
  if (layout.splitting != Splitting::blanks || layout.key_shape != KeyShape::any || layout.min_fields > 1) return;
  const size_t wider = std::ranges::count_if(
      table.rows, [](const OpeningLine& line) { return std::ranges::any_of(trim_blanks(line.text), is_blank); });
  if (wider == 0 || (table.wanted.job() == JobKind::group && 2 * wider < table.rows.size())) layout.max_fields = 1;
}

Layout choose_layout(const Table& table, const InputRules& rules) {
  if (table.rows.empty()) return default_layout(table.wanted, table.separator, false);
  if (table.wanted.any_named() && table.separator == kBlanks && is_web_log(table.rows)) return web_log_layout(table);
  const std::optional<Row> names = find_names(table);
  if (!names && table.wanted.any_named()) refuse_missing_name(table);
  if (!names && !rules.header_lines && !table.header.empty()) refuse_unknown_names(table);
  Layout layout = names ? layout_by_names(table, *names) : layout_by_positions(table);
  guard_far_end(table, layout);
  if (!rules.separator) guard_single_column(table, layout);
  return layout;
}

void refuse_binary(OpeningLines lines, const std::string& name) {
  const auto has_zero = [](const OpeningLine& line) { return holds(line.text, '\0'); };
  if (lines.empty() || !has_zero(lines[0]) || 2 * std::ranges::count_if(lines, has_zero) <= std::ssize(lines)) return;
  fail("{}:{}: this is binary data, or UTF-16 without a byte order mark: {}\n  save it as UTF-8 text", escape(name),
       lines[0].number, quote(lines[0].text));
}

Layout settle_fields(Opening& opening, const InputRules& rules, const std::string& name) {
  const WantedFields wanted(rules);
  std::vector<OpeningLine> lines = opening.look_ahead();
  if (!rules.separator) refuse_binary(lines, name);
  OpeningLines header = rules.header_lines ? opening.stated_header()
                                           : OpeningLines(lines).first(std::min(lines.size(), kMostHeaderLines));
  const char separator = rules.separator ? *rules.separator : choose_separator(lines, header, wanted, name);
  Fields fields;
  std::erase_if(lines, [&](const OpeningLine& line) {
    fields.split(line.text, separator, 1);
    return fields.size() == 0;
  });
  const size_t found = rules.header_lines ? 0 : count_header_lines(lines, wanted, separator);
  if (!rules.header_lines) header = OpeningLines(lines).first(found);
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
