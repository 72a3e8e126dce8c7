#pragma once

#include <string>
#include <vector>

#include "bench/report/analysis.h"

namespace millrace::bench {

// results.csv: a row for each setting. A figure that was not measured is an empty cell.
std::string to_csv(const Results& results, const std::vector<Group>& groups);

}  // namespace millrace::bench
