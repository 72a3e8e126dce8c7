#include <cstdint>
#include <cstdlib>

#include "engine/base/console.h"
#include "engine/input/scan_window.h"
#include "tests/fuzz/scan_comparison.h"

// tools/fuzz builds and runs this. Switching targets is slow, so each run keeps to one: number $FUZZ_ROUND, in a ring.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* round = std::getenv("FUZZ_ROUND");
  const auto targets = millrace::vector_targets();
  const std::string& target = targets[round != nullptr ? std::strtoul(round, nullptr, 10) % targets.size() : 0];
  millrace::use_vector_target(target);
  millrace::note("vector target {}", target);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string difference = millrace::testing::compare_scans({reinterpret_cast<const char*>(data), size});
  if (difference.empty()) return 0;
  millrace::print_error(difference);
  std::abort();
}
