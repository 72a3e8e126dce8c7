#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace millrace::generator {

inline constexpr size_t kSlotsPerThread = 3;

// `slot` names a buffer of the caller's. Thread t alone makes into the slots from t * kSlotsPerThread on, so they stay
// in its cache.
using Step = std::function<void(uint64_t item, size_t slot)>;

// Calls `make` for each item below `items` on `threads` threads, and `take` for each in order on the calling thread,
// which is the one that a stop signal interrupts. An exception on any thread ends them all, and is thrown from here.
void make_in_order(uint64_t items, unsigned threads, const Step& make, const Step& take);

}  // namespace millrace::generator
