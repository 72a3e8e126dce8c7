// First pass over a window: where its lines and fields start and end. Compiled once for each vector target.
#if defined(MILLRACE_SCAN_POSITIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MILLRACE_SCAN_POSITIONS_INL_H
#undef MILLRACE_SCAN_POSITIONS_INL_H
#else
#define MILLRACE_SCAN_POSITIONS_INL_H
#endif

#include <algorithm>
#include <array>
#include <span>

#include "engine/input/characters.h"
#include "engine/input/line_ends.h"
#include "engine/input/scan_bits-inl.h"
#include "engine/input/scan_window.h"

HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

// Field k of the window runs from befores[k] + 1, in 16 bits, to ends[k].
struct FieldPositions {
  const uint16_t* befores;
  const uint16_t* ends;
};

class PositionScan {
 public:
  PositionScan(const char* text, size_t size, const Layout& layout, WindowColumns& columns)
      : text_(text), size_(size), blocks_((size + 63) / 64), layout_(layout), columns_(columns) {}

  void find_lines_only() {
    Shifter after_return;
    for (size_t block = 0, blocks = blocks_; block < blocks; ++block) {
      const char* bytes = block_at(block);
      const uint64_t returns = match(bytes, '\r');
      columns_.line_end_masks[block] = returns | (match(bytes, '\n') & ~after_return(returns));
    }
    count_lines();
    list_lines();
  }

  FieldPositions find_fields() {
    if (layout_.splitting == Splitting::blanks) {
      mask_blank_runs();
    } else {
      mask_separators();
      if (any_quote_ && !mask_quoted_fields()) {
        mask_separators();
        for (size_t block = 0; block < blocks_; ++block) columns_.odd_masks[block] |= columns_.quote_masks[block];
        any_odd_byte_ = true;
      }
    }
    uint16_t* ends = columns_.field_ends + WindowColumns::kRoom;
    const size_t fields = list_bits<kFieldsInBlock>(columns_.end_masks, blocks_, 0, ends, columns_.bits_before_block);
    count_lines();
    if (!find_even_lines({ends, fields})) find_uneven_lines();
    if (any_odd_byte_) mark_odd_lines();
    ends[-1] = UINT16_MAX;
    if (!has_gaps_) return {ends - 1, ends};
    uint16_t* befores = columns_.field_befores + WindowColumns::kRoom;
    list_bits<kFieldsInBlock>(columns_.start_masks, blocks_, UINT16_MAX, befores, columns_.bits_before_block);
    return {befores, ends};
  }

 private:
  static constexpr size_t kLinesInBlock = 4;  // rarely more
  static constexpr size_t kFieldsInBlock = 12;

  // The next window comes from memory while this one is worked on.
  HWY_INLINE const char* block_at(size_t block) const {
    __builtin_prefetch(text_ + 64 * block + kWindow);
    return text_ + 64 * block;
  }

  // A caller with a bar, or a key with a tab, is for LineParser to judge. Where that cannot occur, this gives a byte
  // that is rare and harmless to flag.
  char odd_byte(char byte, bool matters) const { return matters && layout_.separator != byte ? byte : '\0'; }

  void mask_blank_runs() {
    const char bar = odd_byte('|', layout_.text != 0);
    Shifter after_return;
    Shifter after_line{1};
    Shifter after_word;
    Shifter after_end{1};
    uint64_t gaps = 0;
    uint64_t odd = 0;
    for (size_t block = 0, blocks = blocks_; block < blocks; ++block) {
      const char* bytes = block_at(block);
      const uint64_t returns = match(bytes, '\r');
      const uint64_t feeds = match(bytes, '\n');
      const uint64_t word = ~(match(bytes, ' ', '\t') | returns | feeds);
      const uint64_t follows_word = after_word(word);
      const uint64_t starts = word & ~follows_word;
      const uint64_t ends = ~word & follows_word;
      gaps |= starts ^ after_end(ends);
      odd |= columns_.odd_masks[block] = match(bytes, bar) | (after_line(returns | feeds) & match(bytes, kBom[0]));
      columns_.line_end_masks[block] = returns | (feeds & ~after_return(returns));
      columns_.start_masks[block] = starts;
      columns_.end_masks[block] = ends;
    }
    has_gaps_ = gaps != 0;
    any_odd_byte_ = odd != 0;
  }

  void mask_separators() {
    const char separator = layout_.separator;
    const char tab = odd_byte('\t', true);
    const char bar = odd_byte('|', layout_.text != 0);
    Shifter after_return;
    Shifter after_line{1};
    Shifter after_end{1};
    uint64_t gaps = 0;
    uint64_t odd = 0;
    uint64_t quotes = 0;
    for (size_t block = 0, blocks = blocks_; block < blocks; ++block) {
      const char* bytes = block_at(block);
      const uint64_t returns = match(bytes, '\r');
      const uint64_t feeds = match(bytes, '\n');
      const uint64_t second_halves = feeds & after_return(returns);
      const uint64_t ends = match(bytes, separator) | returns | feeds;
      const uint64_t odd_bytes = match(bytes, tab, bar) | (after_line(returns | feeds) & match(bytes, kBom[0]));
      quotes |= columns_.quote_masks[block] = match(bytes, '"');
      odd |= columns_.odd_masks[block] = odd_bytes;
      gaps |= second_halves;
      columns_.line_end_masks[block] = (returns | feeds) & ~second_halves;
      columns_.start_masks[block] = after_end(ends) & ~second_halves;
      columns_.end_masks[block] = ends & ~second_halves;
    }
    has_gaps_ = gaps != 0;
    any_odd_byte_ = odd != 0;
    any_quote_ = quotes != 0;
  }

  // Drops separators inside quotes, and moves the edges of quoted fields inside their quotes. False, with the masks
  // spoiled, unless every quote in the window opens a field, closes one or is doubled.
  bool mask_quoted_fields() {
    const bool separator_is_odd = layout_.separator == '\t' || layout_.separator == '|';
    Shifter after_hidden_separator;
    Shifter after_closing;
    Shifter after_opening;
    uint64_t was_inside = 0;
    uint64_t stray = 0;
    uint64_t odd = 0;
    for (size_t block = 0, blocks = blocks_; block < blocks; ++block) {
      const uint64_t quotes = columns_.quote_masks[block];
      uint64_t inside = quotes;
      for (int shift = 1; shift < 64; shift *= 2) inside ^= inside << shift;
      inside ^= was_inside;
      was_inside = -(inside >> 63);
      const uint64_t hidden = columns_.end_masks[block] & inside;
      const uint64_t ends = columns_.end_masks[block] & ~inside;
      const uint64_t starts = columns_.start_masks[block] & ~after_hidden_separator(hidden);
      const uint64_t follows_closing = after_closing(quotes & ~inside);
      const uint64_t doubled = quotes & follows_closing;
      stray |= (columns_.line_end_masks[block] & inside) | (quotes & inside & ~starts & ~doubled) |
               (follows_closing & ~ends & ~doubled);
      odd |= columns_.odd_masks[block] |= doubled | (separator_is_odd ? hidden : 0);
      columns_.start_masks[block] = (starts & ~quotes) | after_opening(starts & quotes);
      const uint64_t moved = ends & follows_closing;
      columns_.end_masks[block] = (ends & ~moved) | (moved >> 1);
      if (block > 0) columns_.end_masks[block - 1] |= moved << 63;
    }
    has_gaps_ = true;
    any_odd_byte_ = odd != 0;
    return stray == 0;
  }

  void count_lines() {
    if (size_ % 64 != 0) columns_.line_end_masks[blocks_ - 1] &= (uint64_t{1} << (size_ % 64)) - 1;
    size_t lines = 0;
    for (const uint64_t mask : std::span(columns_.line_end_masks, blocks_)) lines += hwy::PopCount(mask);
    std::fill_n(columns_.odd, columns_.lines = lines, 0);
  }

  void list_lines() {
    std::array<uint16_t, WindowColumns::kBlocks> lines_before_block;
    list_bits<kLinesInBlock>(columns_.line_end_masks, blocks_, 0, columns_.line_ends, lines_before_block.data());
  }

  // In most files all lines have one number of fields. If every such step lands on a line's end, and there are as many
  // steps as lines, that is so here, and no search is needed.
  bool find_even_lines(std::span<const uint16_t> ends) {
    const size_t lines = columns_.lines;
    const char* const text = text_;
    const auto closes_line = [=](size_t end) { return ends_line(text[end]); };
    const size_t width = std::ranges::find_if(ends, closes_line) - ends.begin() + 1;
    if (lines == 0 || lines * width > ends.size()) return false;
    if (const size_t last = ends[lines * width - 1]; last >= size_ || !closes_line(last)) return false;
    uint16_t* HWY_RESTRICT line_ends = columns_.line_ends;
    uint8_t* HWY_RESTRICT closers = columns_.closers;
    for (size_t line = 0; line < lines; ++line) closers[line] = text[line_ends[line] = ends[(line + 1) * width - 1]];
    uint8_t uneven = 0;  // a loop of its own and without ends_line's branch, so that it becomes vector code
    for (size_t line = 0; line < lines; ++line)
      uneven |= static_cast<uint8_t>(closers[line] != '\n') & static_cast<uint8_t>(closers[line] != '\r');
    uint16_t before = 0;
    for (size_t line = 0; line < lines; ++line) columns_.fields_before_line[line + 1] = before += width;
    return uneven == 0;
  }

  void find_uneven_lines() {
    list_lines();
    for (size_t line = 0, lines = columns_.lines; line < lines; ++line) {
      const size_t end = columns_.line_ends[line];
      columns_.fields_before_line[line + 1] =
          columns_.bits_before_block[end / 64] + hwy::PopCount(columns_.end_masks[end / 64] << (63 - end % 64));
    }
  }

  void mark_odd_lines() {
    size_t line = 0;
    for (size_t block = 0; block < blocks_; ++block) {
      for (uint64_t bits = columns_.odd_masks[block]; bits != 0; bits &= bits - 1) {
        const size_t place = 64 * block + std::countr_zero(bits);
        while (line < columns_.lines && columns_.line_ends[line] < place) ++line;
        columns_.odd[line] = 1;
      }
    }
  }

  const char* text_;
  size_t size_;
  size_t blocks_;
  const Layout& layout_;
  WindowColumns& columns_;
  bool has_gaps_ = false;  // some field does not start right after the one before ends
  bool any_odd_byte_ = false;
  bool any_quote_ = false;
};

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
