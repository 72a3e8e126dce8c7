#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/base/vector_target.h"
#include "engine/input/layout.h"
#include "millrace/key.h"

// The vector path: what it fills in.
namespace millrace {

// Large enough to give the table a good batch of long lines; small enough to stay in the cache, with 16-bit positions.
inline constexpr size_t kWindow = 16384;

// One window's lines and columns, zeroed at first. Large, but only the first few of each array's entries are touched.
struct WindowColumns {
  static constexpr size_t kRoom = kWindow + 136;  // slack for whole vectors, and against aliasing in the cache
  static constexpr size_t kBlocks = kWindow / 64;

  size_t lines;
  bool any_odd;
  uint16_t line_ends[kRoom];
  uint8_t odd[kRoom];  // the line is not plain: its columns hold nothing, and LineParser must read it
  Key keys[kRoom];
  std::string_view texts[kRoom];
  int64_t numbers[kMostFields][kRoom];

  // The rest is working space. Each mask has a bit for each byte.
  uint64_t line_end_masks[kBlocks];
  uint64_t start_masks[kBlocks];
  uint64_t end_masks[kBlocks];
  uint64_t quote_masks[kBlocks];
  uint64_t odd_masks[kBlocks];
  uint16_t bits_before_block[kBlocks];
  uint16_t fields_before_line[kRoom];
  uint8_t closers[kRoom];  // the byte that should end each line
  // Entries start at kRoom, so that a position past either end of a short line reads harmless ones.
  uint16_t field_ends[3 * kRoom];
  uint16_t field_befores[3 * kRoom];
  uint16_t lengths[kRoom];
  uint16_t odd_key_bytes[kRoom];
  uint16_t key_dots[kRoom];
  uint16_t key_bytes[kRoom];
  std::string_view joined_keys[kRoom];
  char joined_text[kMostFields * kRoom];
};

// Fills `columns` from the whole lines among the first `size` bytes of `text`, at most kWindow. Reads up to
// kWindow + 2 * kPadding bytes, whatever `size` is.
void scan_window(const char* text, size_t size, const Layout& layout, WindowColumns& columns);

}  // namespace millrace
