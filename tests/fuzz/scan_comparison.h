#pragma once

#include <string>
#include <string_view>

namespace millrace::testing {

// The bytes at the front of an input that choose its layout. The rest is text.
inline constexpr size_t kLayoutBytes = 16;

// Reads the text with the Scanner and, a line at a time, with LineParser. Says how they differ, or nothing.
std::string compare_scans(std::string_view input);

}  // namespace millrace::testing
