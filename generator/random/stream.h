#pragma once

#include <cstdint>

#include "generator/digest.h"

namespace millrace::generator {

// A fraction of 2^64, scaled to a whole number below `range`.
inline uint64_t scale(uint64_t fraction, uint64_t range) {
  return static_cast<uint64_t>(static_cast<unsigned __int128>(fraction) * range >> 64);
}

// A probability as a fraction of 2^64.
inline uint64_t as_fraction(double share) { return share < 1 ? static_cast<uint64_t>(share * 0x1p64) : UINT64_MAX; }

// One random word for each row: the wyrand generator, whose state after any number of steps is a single product. A row
// therefore never depends on which thread, file or shard makes it.
class RandomStream {
 public:
  RandomStream(uint64_t seed, uint64_t stream) : start_(absorb(0, seed, stream)) {}

  uint64_t operator()(uint64_t row) const {
    const uint64_t state = start_ + row * 0x2d35'8dcc'aa6c'78a5;
    return fold(state, state ^ 0x8bb8'4b93'962e'acc9);
  }

 private:
  uint64_t start_;
};

}  // namespace millrace::generator
