#include "generator/columns/column.h"

#include "generator/columns/kinds.h"

namespace millrace::generator {
namespace {

// A table, or plain text that stands for itself.
ColumnPointer make_part(const Setting& part, ColumnContext& context, std::vector<std::string_view> extra) {
  return part.is_text() ? make_constant(row_text(part)) : make_column(part, context, std::move(extra));
}

ColumnPointer read_text(const Setting& table, ColumnContext& /*context*/) {
  return make_constant(row_text(table.at("value")));
}

ColumnPointer read_mix(const Setting& table, ColumnContext& context) {
  std::vector<ColumnPointer> parts;
  std::vector<double> weights;
  for (const Setting& part : table.at("parts").items()) {
    parts.push_back(make_part(part, context, {"weight"}));
    const Setting* weight = part.is_text() ? nullptr : part.find("weight");
    weights.push_back(weight != nullptr ? weight->positive() : 1);
  }
  return make_mix(std::move(parts), weights, context.new_stream());
}

ColumnPointer read_join(const Setting& table, ColumnContext& context) {
  std::vector<ColumnPointer> parts;
  for (const Setting& part : table.at("parts").items()) parts.push_back(make_part(part, context, {}));
  return table.blamed_for([&] { return make_join(std::move(parts)); });
}

struct Kind {
  ColumnPointer (*make)(const Setting&, ColumnContext&);
  std::vector<std::string_view> settings;
};

Kind kind_of(const Setting& table) {
  const std::array<Kind, 8> kinds{{
      {make_sequence, {"start", "step"}},
      {make_timestamp, {"start", "step", "format"}},
      {make_integer, {"distribution", "min", "max", "mean", "deviation", "median", "sigma"}},
      {make_choice, {"values", "weights"}},
      {make_key, {"spelling", "pattern", "count", "skew"}},
      {read_text, {"value"}},
      {read_mix, {"parts"}},
      {read_join, {"parts"}},
  }};
  return kinds.at(
      table.at("type").choice({"sequence", "timestamp", "integer", "choice", "key", "text", "mix", "join"}));
}

ColumnPointer surround(ColumnPointer column, const Setting& table) {
  const Setting* prefix = table.find("prefix");
  const Setting* suffix = table.find("suffix");
  if (prefix == nullptr && suffix == nullptr) return column;
  std::vector<ColumnPointer> parts;
  if (prefix != nullptr) parts.push_back(make_constant(row_text(*prefix)));
  parts.push_back(std::move(column));
  if (suffix != nullptr) parts.push_back(make_constant(row_text(*suffix)));
  return table.blamed_for([&] { return make_join(std::move(parts)); });
}

ColumnPointer leave_some_empty(ColumnPointer column, const Setting& table, ColumnContext& context) {
  const Setting* empty = table.find("empty");
  if (empty == nullptr || empty->real() == 0) return column;
  if (empty->real() < 0 || empty->real() > 1) empty->refuse("empty is a share of the rows, from 0 to 1");
  std::vector<ColumnPointer> parts;
  parts.push_back(make_constant(""));
  parts.push_back(std::move(column));
  return make_mix(std::move(parts), {empty->real(), 1 - empty->real()}, context.new_stream());
}

}  // namespace

ColumnPointer make_column(const Setting& table, ColumnContext& context, std::vector<std::string_view> extra) {
  const Kind kind = kind_of(table);
  extra.insert(extra.end(), kind.settings.begin(), kind.settings.end());
  extra.insert(extra.end(), {"type", "prefix", "suffix", "empty"});
  table.allow_only(extra);
  return leave_some_empty(surround(kind.make(table, context), table), table, context);
}

const Setting* find_key(const Setting& table) {
  if (table.is_text()) return nullptr;
  if (table.at("type").text() == "key") return &table;
  if (const Setting* parts = table.find("parts")) {
    for (const Setting& part : parts->items()) {
      if (const Setting* key = find_key(part)) return key;
    }
  }
  return nullptr;
}

const std::string& row_text(const Setting& setting) {
  const std::string& text = setting.text();
  if (text.find_first_of("\r\n") != std::string::npos) setting.refuse("{} holds a line end; remove it", quote(text));
  if (text.size() > kLongestRow) setting.refuse("{} is past the limit of 64 KiB a row", quote(text));
  return text;
}

}  // namespace millrace::generator
