#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace millrace {

static_assert(std::endian::native == std::endian::little, "keys and numbers are packed little-endian");

// Buffers that the engine hands out can be read this far past the end of any field in them, so that short fields are
// moved with one wide load.
inline constexpr size_t kPadding = 64;

template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(void* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

// A key in 16 bytes.
//   Up to 15 bytes: the bytes, zeros, and the length in the last byte.
//   Longer: `head` points to the bytes, which it does not own; `tail` is a set top bit, 17 bits of length, and a hash.
struct Key {
  static constexpr size_t kLongestShort = 15;

  uint64_t head;
  uint64_t tail;

  // `bytes` is followed by kPadding readable bytes.
  static Key of_padded(std::string_view bytes) {
    const size_t size = bytes.size();
    if (size > kLongestShort) return of_long(bytes);
    static constexpr unsigned char kOnesThenZeros[32]{255, 255, 255, 255, 255, 255, 255, 255,
                                                      255, 255, 255, 255, 255, 255, 255, 255};
    const unsigned char* mask = kOnesThenZeros + 16 - size;
    return {load<uint64_t>(bytes.data()) & load<uint64_t>(mask),
            (load<uint64_t>(bytes.data() + 8) & load<uint64_t>(mask + 8)) | (uint64_t{size} << 56)};
  }
  // Throws past the limit of 64 KiB.
  static Key of_long(std::string_view bytes);

  bool is_long() const { return static_cast<int64_t>(tail) < 0; }
  size_t size() const { return is_long() ? (tail >> 46) & 0x1ffff : tail >> 56; }
  // A short key's view points into this object.
  std::string_view bytes() const {
    return {is_long() ? std::bit_cast<const char*>(head) : reinterpret_cast<const char*>(this), size()};
  }
};

}  // namespace millrace
