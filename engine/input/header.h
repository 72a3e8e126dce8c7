#pragma once

#include <cstddef>

#include "engine/input/opening.h"
#include "engine/input/wanted_fields.h"

namespace millrace {

// How many of `lines` are titles and headers. None of them may be a row of empty fields.
size_t count_header_lines(OpeningLines lines, const WantedFields& wanted, char separator);

}  // namespace millrace
