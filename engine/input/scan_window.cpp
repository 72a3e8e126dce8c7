#include "engine/input/scan_window.h"

#include <fmt/format.h>
#include <strings.h>

#include "engine/base/error.h"
#include "millrace/words.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/input/scan_window.cpp"
#include <hwy/foreach_target.h>  // must come before the per-target headers

#include "engine/input/scan_fields-inl.h"

HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

// False if this layout or this target has no vector path for fields.
bool scan_plain_lines([[maybe_unused]] const char* text, [[maybe_unused]] PositionScan& positions,
                      [[maybe_unused]] const Layout& layout, [[maybe_unused]] WindowColumns& columns) {
#if HWY_TARGET == HWY_SCALAR
  return false;
#else
  const bool splits_simply = layout.splitting == Splitting::character || layout.splitting == Splitting::blanks;
  if (!splits_simply || layout.keys.size == 0 || FieldScan::reach(layout) > kWindow) return false;
  const FieldPositions fields = positions.find_fields();
  FieldScan(text, fields, layout, columns).read();
  return true;
#endif
}

void scan_window(const char* text, size_t size, const Layout& layout, WindowColumns& columns) {
  PositionScan positions(text, size, layout, columns);
  if (!scan_plain_lines(text, positions, layout, columns)) {
    positions.find_lines_only();
    std::fill_n(columns.odd, columns.lines, 1);
  }
  uint8_t any = 0;
  for (size_t line = 0, lines = columns.lines; line < lines; ++line) any |= columns.odd[line];
  columns.any_odd = any != 0;
}

uint64_t word_bits(std::string_view text) {
  if (text.size() >= 64) return ~match(text.data(), ' ', '\t');
  std::array<char, 64> block;
  block.fill(' ');
  std::ranges::copy(text, block.begin());
  return ~match(block.data(), ' ', '\t');
}

size_t list_flags(const bool* flags, size_t count, bool wanted, uint32_t* positions) {
  const hn::CappedTag<uint32_t, 16> d;
  const hn::Rebind<uint8_t, decltype(d)> bytes;
  size_t found = 0;
  for (size_t at = 0; at < count; at += hn::Lanes(d)) {
    const auto values = hn::PromoteTo(d, hn::LoadU(bytes, reinterpret_cast<const uint8_t*>(flags) + at));
    const auto chosen = hn::And(hn::Eq(values, hn::Set(d, wanted ? 1 : 0)), hn::FirstN(d, std::min<size_t>(count - at, 16)));
    hn::StoreU(hn::Compress(hn::Add(hn::Iota(d, 0), hn::Set(d, at)), chosen), d, positions + found);
    found += hn::CountTrue(d, chosen);
  }
  return found;
}

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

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

}  // namespace

HWY_EXPORT(scan_window);
HWY_EXPORT(word_bits);
HWY_EXPORT(list_flags);

size_t list_flags(const bool* flags, size_t count, bool wanted, uint32_t* positions) {
  return HWY_DYNAMIC_DISPATCH(list_flags)(flags, count, wanted, positions);
}

void scan_window(const char* text, size_t size, const Layout& layout, WindowColumns& columns) {
  HWY_DYNAMIC_DISPATCH(scan_window)(text, size, layout, columns);
}

uint64_t word_bits(std::string_view text) { return HWY_DYNAMIC_DISPATCH(word_bits)(text); }

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const int64_t target : available_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_vector_target(std::string_view name) {
  for (const int64_t target : available_targets()) {
    if (strcasecmp(std::string(name).c_str(), hwy::TargetName(target)) != 0) continue;
    hwy::DisableTargets(target - 1);  // better targets have lower bits
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
    return;
  }
  fail("this CPU has no vector target {}; it has {}", quote(name), fmt::join(vector_targets(), ", "));
}

}  // namespace millrace
#endif
