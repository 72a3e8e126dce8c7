#pragma once

#include <string>

#include "engine/input/opening.h"
#include "engine/input/wanted_fields.h"

namespace millrace {

// Whether at least half of the lines are those of an Apache or nginx log.
bool is_web_log(OpeningLines lines);

// `header` holds the lines that may name the columns. Throws, naming the file, if two separators fit equally well.
char choose_separator(OpeningLines lines, OpeningLines header, const WantedFields& wanted, const std::string& name);

}  // namespace millrace
