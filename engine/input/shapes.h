#pragma once

#include <string_view>

#include "engine/input/layout.h"

namespace millrace {

// Whether `key` alone has the shape. Digits are always a phone, and four dotted groups of one to three digits are
// always an address: the vector scan tests those two forms itself.
bool has_shape(std::string_view key, KeyShape shape);

}  // namespace millrace
