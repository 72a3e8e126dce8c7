#pragma once

#include <cstdint>
#include <string_view>

namespace millrace {

enum class NumberFault : uint8_t { none, not_a_number, ambiguous, not_whole, too_large };

// Reads a whole decimal number exactly, however it is spelled: -5, +5, 007, 12.0, 2.481E+03.
NumberFault parse_number(std::string_view text, int64_t& value);

// Completes "the field ...".
std::string_view explain(NumberFault fault);

}  // namespace millrace
