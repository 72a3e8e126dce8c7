#pragma once

#include <string_view>

// Files that the build puts into the program, so that a report opens offline.
namespace millrace::bench {

extern const std::string_view kChartLibrary;
extern const std::string_view kPageScript;
extern const std::string_view kPageStyle;

}  // namespace millrace::bench
