#pragma once

#include <cstddef>
#include <cstdint>

namespace millrace {

// Writes the positions of the flags, each 0 or 1, that equal `wanted`, and returns how many. Both arrays have room for
// 16 more than `count`.
size_t list_flags(const uint32_t* flags, size_t count, uint32_t wanted, uint32_t* positions);

}  // namespace millrace
