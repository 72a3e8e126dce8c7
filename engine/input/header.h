#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/input/opening.h"
#include "engine/input/wanted_fields.h"

namespace millrace {

// One of a file's first lines, split.
struct Row {
  Row(const OpeningLine& line, char separator);

  std::vector<std::string_view> names() const { return {cells.begin(), cells.end()}; }

  OpeningLine line;
  std::vector<std::string> cells;
  size_t trailing_empties;
};

// How many of `lines` are titles and headers. None of them is a row of empty fields.
size_t count_header_lines(OpeningLines lines, const WantedFields& wanted, char separator);

}  // namespace millrace
