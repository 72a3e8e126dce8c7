#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace millrace {

// "10k", "2.5M", "1G": powers of ten. `what` names the option in the error.
uint64_t parse_count(std::string_view text, std::string_view what);

// "500MB": powers of ten. "256MiB" or "256M": powers of two.
uint64_t parse_size(std::string_view text, std::string_view what);

// A finite decimal such as "0.05", or a percentage such as "5%".
double parse_real(std::string_view text, std::string_view what);

std::string format_count(uint64_t count);  // 1,234,567
std::string format_rounded(double count);  // 1.23M
std::string format_size(uint64_t bytes);   // 1.23 MB

// "1 file", "2,000 files".
std::string counted(uint64_t count, std::string_view noun);

}  // namespace millrace
