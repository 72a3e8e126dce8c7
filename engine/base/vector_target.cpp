#include "engine/base/vector_target.h"

#include <fmt/format.h>
#include <hwy/targets.h>
#include <strings.h>

#include "engine/base/error.h"

// libhwy 1.0 calibrates a benchmark timer as it loads, which takes longer than a whole small job. Nothing here uses
// that timer, and the dynamic linker prefers this definition to the library's.
namespace hwy::platform {
uint64_t TimerResolution() { return 1; }  // NOLINT(readability-identifier-naming)
}  // namespace hwy::platform

namespace millrace {
namespace {

// Asked once, before any is turned off.
const std::vector<int64_t>& available_targets() {
  static const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

// Better targets have lower bits.
int64_t& chosen_target() {
  static int64_t target = available_targets().front();
  return target;
}

}  // namespace

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const int64_t target : available_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_vector_target(std::string_view name) {
  for (const int64_t target : available_targets()) {
    if (strcasecmp(std::string(name).c_str(), hwy::TargetName(target)) != 0) continue;
    chosen_target() = target;
    hwy::DisableTargets(target - 1);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
    return;
  }
  fail("this CPU has no vector target {}; it has {}", quote(name), fmt::join(vector_targets(), ", "));
}

#ifdef __x86_64__
VectorWidth vector_width() {
  if (chosen_target() <= HWY_AVX3) return VectorWidth::avx512;
  return chosen_target() == HWY_AVX2 ? VectorWidth::avx2 : VectorWidth::baseline;
}
#endif

}  // namespace millrace
