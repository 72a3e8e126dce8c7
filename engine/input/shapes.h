#pragma once

#include <string_view>

#include "engine/input/layout.h"

namespace millrace {

// Whether `key` alone has the shape. The vector scan tests the usual forms itself, so these must always pass: digits
// as a phone; plain IPv6, and four dotted groups of one to three digits, as an address.
bool has_shape(std::string_view key, KeyShape shape);

}  // namespace millrace
