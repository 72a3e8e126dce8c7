#include "engine/input/named_layout.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/input/characters.h"
#include "engine/input/default_layout.h"
#include "engine/input/separator.h"
#include "engine/input/shapes.h"

namespace millrace {
namespace {

Layout web_log_layout(const Table& table) {
  constexpr std::string_view kAdvice = "its names are client, time, method, path, status, bytes, referrer and agent";
  std::vector<int32_t> positions;
  for (WantedField field : table.wanted.all()) {
    if (field.name.empty()) table.refuse(table.rows[0], "a web log's fields go all by name or all by number", kAdvice);
    if (field.name == "referer") field.name = "referrer";  // as HTTP spells it
    const auto found = table.wanted.find(field, kWebLogNames);
    if (found.empty()) table.refuse(table.rows[0], "a web log has no field " + quote(field.name), kAdvice);
    positions.push_back(found[0]);
  }
  Layout layout = table.wanted.layout_at(positions, kBlanks);
  layout.splitting = Splitting::web_log;
  return layout;
}

bool names_no_column(const std::string& word) { return word == "#" || word.starts_with('('); }

// Spaced-out words may be a title that happens to hold the names: "Calls from May to July", "Visits by IP".
bool is_title(const Table& table, const Row& words) {
  const WantedFields& wanted = table.wanted;
  if (wanted.any_named()) return false;
  const Row first = table.first_row();
  std::vector<int32_t> positions;
  for (const WantedField& field : wanted.all()) {
    if (field.position == 0) positions.push_back(wanted.find(field, words.names())[0]);
  }
  if (positions.empty()) return true;
  if (wanted.job() == JobKind::access) {
    const std::string_view key = field_at(first.names(), positions[0]);
    const bool is_host_name = !key.empty() && !is_digit(key.front()) && !holds(key, ':');
    return key.empty() || (is_host_name && is_digit(first.cells[0][0]));
  }
  if (words.width() <= first.width()) return false;
  // In the usual order, a title and a header with names of several words come to the same.
  if (wanted.job() == JobKind::call) std::ranges::reverse(positions);
  return std::ranges::is_sorted(positions);
}

std::optional<Row> find_names(const Table& table) {
  // People who type a header often space it out, whatever the rows use.
  for (const char separator : {table.separator, kBlanks}) {
    for (size_t i = table.header.size(); i-- > 0;) {
      Row row(table.header[i], separator);
      if (separator == kBlanks) std::erase_if(row.cells, names_no_column);
      if (!table.wanted.are_named_in(row.names())) continue;
      if (separator != table.separator && row.width() != table.first_row().width()) continue;
      if (separator != kBlanks || !is_title(table, row)) return row;
    }
  }
  return {};
}

[[noreturn]] void refuse_missing_name(const Table& table) {
  const Row row(table.header.empty() ? table.rows[0] : table.header.back(), table.separator);
  for (const WantedField& field : table.wanted.all()) {
    if (field.position != 0 || !table.wanted.find(field, row.names()).empty()) continue;
    const std::string_view role = role_name(table.wanted.job(), field.role);
    table.refuse(row.line, "no header names a field " + quote(field.name.empty() ? role : field.name),
                 "check the name, give the field by number, or say where the header ends with --header");
  }
  table.refuse(row.line, "the header does not fit the rows below it",
               "describe the file with --separator and --header");
}

// Of several columns with a fitting name, such as "up (packets)" and "up (bytes)", only the usual one is a safe choice.
int32_t position_in(const Table& table, const Row& header, const WantedField& field, int32_t usual) {
  if (field.position != 0) return field.position;
  const std::vector<int32_t> found = table.wanted.find(field, header.names());
  if (found.size() == 1) return found[0];
  if (field.name.empty() && std::ranges::count(found, usual) > 0) return usual;
  table.refuse(header.line,
               fmt::format("fields {} and {} could both be the {}", found[0], found[1],
                           role_name(table.wanted.job(), field.role)),
               "give the field by number, with --key or its like");
}

Layout layout_under(const Table& table, const Row& header) {
  const WantedFields& wanted = table.wanted;
  DefaultRecords records(default_fields(wanted.job()), table.separator);
  const auto fits_long = [&](const OpeningLine& line) { return records.is_long(line.text); };
  const bool is_long = header.width() >= kLongFlowFields && std::ranges::any_of(table.rows, fits_long);
  const bool has_usual = is_long || records.is_short(table.rows[0].text);
  std::vector<int32_t> positions;
  bool is_usual_long = is_long && !wanted.any_stated();
  for (const WantedField& field : wanted.all()) {
    int32_t usual = has_usual ? default_position(wanted.job(), field.role, is_long) : 0;
    if (usual < 0) usual += static_cast<int32_t>(header.width()) + 1;
    positions.push_back(position_in(table, header, field, usual));
    is_usual_long &= positions.back() == usual;
  }
  // The long layout counts from the end and checks the status, which copes with ragged rows and catches cut ones.
  Layout layout =
      is_usual_long ? default_layout(wanted, table.separator, true) : wanted.layout_at(positions, table.separator);
  if (!is_usual_long || table.separator != kBlanks) hold_to_width(table, header, layout);
  return layout;
}

}  // namespace

std::optional<Layout> layout_by_names(const Table& table) {
  if (table.wanted.any_named() && table.separator == kBlanks && is_web_log(table.rows)) return web_log_layout(table);
  if (const auto header = find_names(table)) return layout_under(table, *header);
  if (table.wanted.any_named()) refuse_missing_name(table);
  return {};
}

// A wider row has a separator inside a value. Blanks hide an empty value, so under them a narrower row is bad too,
// unless only the leading fields are read. A line with no separator at all is a footer, or a piece of a broken row.
void hold_to_width(const Table& table, const Row& header, Layout& layout) {
  const bool nothing_can_shift = layout.key_shape == KeyShape::address && layout.keys.positions[0] == 1;
  if (nothing_can_shift) return;
  const size_t width = std::clamp(table.first_row().width(), header.width(), header.width() + header.trailing_empties);
  layout.max_fields = std::max<uint32_t>(width, layout.min_fields);
  if (table.separator != kBlanks && width > 1) layout.min_fields = std::max(layout.min_fields, 2U);
  if (table.separator == kBlanks && layout.min_fields > table.wanted.all().size())
    layout.min_fields = layout.max_fields;
}

}  // namespace millrace
