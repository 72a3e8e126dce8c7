#pragma once

#include <array>
#include <string>
#include <string_view>

#include "bench/report/results.h"

namespace millrace::bench {

inline constexpr std::array<std::string_view, 3> kReportNames{"results.csv", "report.md", "report.html"};

// Writes those files into `folder`, and prints the tables and findings.
void publish_report(const Results& results, const std::string& folder);

std::string describe(const Machine& machine);

}  // namespace millrace::bench
