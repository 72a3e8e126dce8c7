#pragma once

#include <cstdint>

#include "millrace/key.h"

// The engine's own hash, which has nothing to do with the user's partitions. Its top 16 bits pick a key's bucket, the
// next 16 the pass over a bucket that is too large for memory, and the rest the place in a table.
namespace millrace {

// Key::head, unless it is only a pointer.
inline uint64_t head_bytes(const Key& key) {
  return key.head & ~static_cast<uint64_t>(static_cast<int64_t>(key.tail) >> 63);
}

inline uint64_t hash_of(const Key& key) {
  // Each constant holds a byte that keys from lines cannot have there, so neither factor can be made zero.
  const auto product =
      static_cast<unsigned __int128>(head_bytes(key) ^ 0xa0761d640abd642f) * (key.tail ^ 0x67037ed1a0b428db);
  return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
}

inline size_t bucket_of(uint64_t hash, size_t buckets) { return ((hash >> 48) * buckets) >> 16; }

}  // namespace millrace
