#include "millrace/key.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/base/error.h"
#include "engine/input/rules.h"

namespace millrace {

Key Key::of_long(std::string_view bytes) {
  if (bytes.size() > kLongestKey) fail("the key {} is past the limit of 64 KiB; shorten it", quote(bytes));
  return {std::bit_cast<uint64_t>(bytes.data()),
          (uint64_t{1} << 63) | (uint64_t{bytes.size()} << 46) | (XXH3_64bits(bytes.data(), bytes.size()) >> 18)};
}

}  // namespace millrace
