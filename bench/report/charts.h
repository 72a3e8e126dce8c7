#pragma once

#include <vector>

#include "bench/report/analysis.h"
#include "bench/report/document.h"

namespace millrace::bench {

// Every chart that the sweep has something to show in, the most telling first.
std::vector<Chart> make_charts(const std::vector<Group>& groups, unsigned cores);

}  // namespace millrace::bench
