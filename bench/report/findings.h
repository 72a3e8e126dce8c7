#pragma once

#include <string>
#include <vector>

#include "bench/report/analysis.h"

// A sweep's outcome in words.
namespace millrace::bench {

// The most telling comes first.
std::vector<std::string> make_findings(const std::vector<Group>& groups);

// What went wrong, and what limits the figures.
std::vector<std::string> make_cautions(const Results& results, const std::vector<Group>& groups);

}  // namespace millrace::bench
