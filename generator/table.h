#pragma once

#include <string>
#include <vector>

#include "generator/columns/column.h"

namespace millrace::generator {

enum class Quoting : uint8_t { as_needed, always, never };

// A column with its place in a row.
struct Field {
  std::string name;
  ColumnPointer column;
  Quoting quoting = Quoting::as_needed;

  const Traits& traits() const { return column->traits(); }
  bool needs_quotes(char separator) const { return traits().may_hold(separator) || traits().may_hold('"'); }
  bool may_be_quoted(char separator) const {
    return quoting == Quoting::always || (quoting == Quoting::as_needed && needs_quotes(separator));
  }
};

// The rows that a description asks for.
struct Table {
  char separator = ',';
  std::string line_end = "\n";
  std::string header;  // a whole line, or empty
  std::vector<Field> fields;
};

Table read_table(const Setting& description, ColumnContext& context);

// The position of the column called `name`.
size_t find_column(const Setting& description, const Setting& name);

}  // namespace millrace::generator
