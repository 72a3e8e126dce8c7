#pragma once

#include <cstddef>

#include "engine/input/table.h"

namespace millrace {

// How many of the rows of a table without a header are in fact titles and headers. Throws where that is in doubt.
size_t count_header_lines(const Table& file);

}  // namespace millrace
