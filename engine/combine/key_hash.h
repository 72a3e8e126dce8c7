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

// Only operations that vector units have, so that a loop over keys becomes vector code.
inline uint64_t hash_of(const Key& key) {
  const uint64_t head = head_bytes(key) * 0x9e3779b97f4a7c15;
  const uint64_t both = ((head ^ (head >> 32)) + key.tail) * 0xd6e8feb86659fd93;
  const uint64_t mixed = (both ^ (both >> 32)) * 0xa0761d6478bd642f;
  return mixed ^ (mixed >> 32);
}

inline size_t bucket_of(uint64_t hash, size_t buckets) { return ((hash >> 48) * buckets) >> 16; }

}  // namespace millrace
