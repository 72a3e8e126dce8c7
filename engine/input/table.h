#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/input/opening.h"
#include "engine/input/wanted_fields.h"

namespace millrace {

// One of a file's first lines, split.
struct Row {
  Row(const OpeningLine& line, char separator);

  std::vector<std::string_view> names() const { return {cells.begin(), cells.end()}; }
  size_t width() const { return cells.size(); }
  size_t filled() const { return width() - std::ranges::count(cells, ""); }

  OpeningLine line;
  std::vector<std::string> cells;
  size_t trailing_empties;
};

// What is known of a file once its separator and header are. Neither list has a row of empty fields.
struct Table {
  const WantedFields& wanted;
  const std::string& name;
  char separator;
  OpeningLines header;
  OpeningLines rows;

  Row first_row() const { return {rows.front(), separator}; }
  [[noreturn]] void refuse(const OpeningLine& line, std::string_view cause, std::string_view advice) const;
};

}  // namespace millrace
