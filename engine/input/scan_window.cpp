#include "engine/input/scan_window.h"

#include <array>

#include "millrace/words.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/input/scan_window.cpp"
#include <hwy/foreach_target.h>  // must come before the per-target headers

#include "engine/input/scan_fields-inl.h"
#include "engine/input/scan_web_log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
FieldScan scan_fields(const char* text, size_t size, const Layout& layout, WindowColumns& columns) {
  FieldScan scan(text, PositionScan(text, size, layout, columns).find_fields(), layout, columns);
  scan.read();
  return scan;
}
#endif

// False if this layout or this target has no vector path for fields.
bool scan_plain_lines([[maybe_unused]] const char* text, [[maybe_unused]] size_t size,
                      [[maybe_unused]] const Layout& layout, [[maybe_unused]] WindowColumns& columns) {
#if HWY_TARGET == HWY_SCALAR
  return false;
#else
  if (layout.splitting == Splitting::whole_line || layout.keys.size == 0) return false;
  if (layout.splitting == Splitting::web_log) {
    const std::optional<Layout> words = WebLogScan::as_words(layout);
    if (words) WebLogScan::mark_unusual_lines(scan_fields(text, size, *words, columns), *words, columns);
    return words.has_value();
  }
  if (FieldScan::reach(layout) > kWindow) return false;
  scan_fields(text, size, layout, columns);
  return true;
#endif
}

void scan_window(const char* text, size_t size, const Layout& layout, WindowColumns& columns) {
  if (!scan_plain_lines(text, size, layout, columns)) {
    PositionScan(text, size, layout, columns).find_lines_only();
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

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace millrace {

HWY_EXPORT(scan_window);
HWY_EXPORT(word_bits);

void scan_window(const char* text, size_t size, const Layout& layout, WindowColumns& columns) {
  HWY_DYNAMIC_DISPATCH(scan_window)(text, size, layout, columns);
}

uint64_t word_bits(std::string_view text) { return HWY_DYNAMIC_DISPATCH(word_bits)(text); }

}  // namespace millrace
#endif
