#include "generator/table.h"

#include <algorithm>

namespace millrace::generator {
namespace {

constexpr int64_t kDescriptionVersion = 1;
constexpr size_t kMostColumns = 1000;

char read_separator(const Setting& setting) {
  const std::string& text = setting.text();
  if (text == "tab") return '\t';
  if (text.size() != 1 || text.find_first_of(std::string_view("\r\n\"\0", 4)) != std::string::npos) {
    setting.refuse(R"(separator must be one single-byte character other than a quote, such as "," or "\t")");
  }
  return text.front();
}

// The key that --keys and --skew govern: the first in the job's key, or else the first of all.
const Setting* find_main_key(const Setting& description) {
  const std::span<const Setting> columns = description.at("column").items();
  if (const Setting* job = description.find("job")) {
    for (const Setting& name : job->at("key").items()) {
      if (const Setting* key = find_key(columns[find_column(description, name)])) return key;
    }
  }
  for (const Setting& column : columns) {
    if (const Setting* key = find_key(column)) return key;
  }
  return nullptr;
}

Field read_field(const Setting& column, ColumnContext& context) {
  Field field{row_text(column.at("name")), make_column(column, context, {"name", "quote"})};
  if (const Setting* quote = column.find("quote")) {
    field.quoting = static_cast<Quoting>(quote->choice({"as-needed", "always", "never"}));
  }
  return field;
}

std::string header_of(const Table& table) {
  std::string line;
  for (const Field& field : table.fields) {
    std::string room(2 * field.name.size() + 2, ' ');
    line.append(room.data(), write_quoted(field.name, table.separator, false, room.data()));
    line += table.separator;
  }
  line.pop_back();
  return line + table.line_end;
}

}  // namespace

Table read_table(const Setting& description, ColumnContext& context) {
  if (const Setting* version = description.find("version"); version && version->integer(1) > kDescriptionVersion) {
    version->refuse("this millrace reads descriptions up to version {}; use a newer one", kDescriptionVersion);
  }
  description.allow_only({"version", "separator", "line_end", "header", "column", "job"});
  Table table;
  if (const Setting* separator = description.find("separator")) table.separator = read_separator(*separator);
  if (const Setting* end = description.find("line_end")) {
    table.line_end = end->text();
    if (table.line_end != "\n" && table.line_end != "\r\n" && table.line_end != "\r") {
      end->refuse(R"(line_end must be "\n", "\r\n" or "\r")");
    }
  }
  context.main_key = find_main_key(description);
  size_t longest = 0;
  for (const Setting& column : description.at("column").items()) {
    if (table.fields.size() == kMostColumns) column.refuse("this is past the limit of 1,000 columns");
    const Setting& name = column.at("name");
    if (name.text().empty() || find_column(description, name) != table.fields.size()) {
      name.refuse("the name {} is empty or taken; give each column its own", quote(name.text()));
    }
    table.fields.push_back(read_field(column, context));
    longest += table.fields.back().traits().longest + 1;
    if (longest > kLongestRow) column.refuse("with this column, a row can be past the limit of 64 KiB");
  }
  if (const Setting* header = description.find("header"); header && header->flag()) table.header = header_of(table);
  return table;
}

size_t find_column(const Setting& description, const Setting& name) {
  const std::span<const Setting> columns = description.at("column").items();
  const auto found =
      std::ranges::find_if(columns, [&](const Setting& column) { return column.at("name").text() == name.text(); });
  if (found == columns.end()) name.refuse("there is no column named {}", quote(name.text()));
  return found - columns.begin();
}

}  // namespace millrace::generator
