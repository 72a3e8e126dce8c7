#pragma once

namespace millrace::testing {

// A socket that every process of a trapped job inherits. A worker sends its process id there, then waits for a byte.
inline constexpr int kTrapDescriptor = 200;

}  // namespace millrace::testing
