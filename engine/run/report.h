#pragma once

#include <string>

#include "engine/run/run.h"

namespace millrace {

// The contents of a --stats file.
std::string stats_json(const RunRequest& request, const RunStats& stats);

// The closing lines on stderr.
void print_summary(const RunRequest& request, const RunStats& stats);

}  // namespace millrace
