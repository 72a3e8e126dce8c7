// Second pass over a window: the job's fields, a column at a time. Compiled once for each vector target.
// Every line gets a value in every column, with no branch; a line whose field fails a check is marked odd.
#if defined(MILLRACE_SCAN_FIELDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MILLRACE_SCAN_FIELDS_INL_H
#undef MILLRACE_SCAN_FIELDS_INL_H
#else
#define MILLRACE_SCAN_FIELDS_INL_H
#endif

#include <algorithm>

#include "engine/input/scan_numbers-inl.h"
#include "engine/input/scan_positions-inl.h"
#include "engine/input/shapes.h"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

// One field of every line. On a line that lacks the field, its start is still inside the window; its size is anything.
struct FieldColumn {
  const char* text;
  const uint16_t* anchors;
  FieldPositions shifted;

  HWY_INLINE std::string_view operator[](size_t line) const {
    const size_t field = anchors[line];
    const auto start = static_cast<uint16_t>(shifted.befores[field] + 1);
    return {text + start, static_cast<uint16_t>(shifted.ends[field] - start)};
  }
};

class FieldScan {
 public:
  FieldScan(const char* text, FieldPositions positions, const Layout& layout, WindowColumns& columns)
      : text_(text), positions_(positions), layout_(layout), columns_(columns), lines_(columns.lines) {}

  // The fewest fields in which every position exists.
  static uint32_t reach(const Layout& layout) {
    const Reach reach = reach_of(layout);
    return std::max(reach.from_start, reach.from_end);
  }

  void read() {
    check_line_shapes();
    if (layout_.keys.size == 1) {
      read_keys(column(layout_.keys.positions[0]));
    } else {
      join_keys();
      read_keys(columns_.joined_keys);
    }
    for (size_t i = 0; i < layout_.numbers.size; ++i) {
      read_numbers(column(layout_.numbers.positions[i]), columns_.numbers[i]);
    }
    if (layout_.text != 0) read_texts(column(layout_.text));
  }

  FieldColumn column(int32_t position) const {
    const ptrdiff_t shift = position > 0 ? position - 1 : position;
    return {text_,
            columns_.fields_before_line + (position > 0 ? 0 : 1),
            {positions_.befores + shift, positions_.ends + shift}};
  }

 private:
  static bool is_trimmed(std::string_view field) {
    return !field.empty() && field.front() != ' ' && field.back() != ' ';
  }

  void check_line_shapes() {
    const uint16_t least = std::min<uint32_t>(std::max(layout_.min_fields, reach(layout_)), UINT16_MAX);
    const uint16_t most =
        std::min<uint32_t>({layout_.max_fields, layout_.usual_fields, layout_.fourth_is_sum ? 3U : UINT16_MAX});
    uint8_t* HWY_RESTRICT odd = columns_.odd;
    const uint16_t* HWY_RESTRICT before = columns_.fields_before_line;
    for (size_t line = 0, lines = lines_; line < lines; ++line) {
      const auto fields = static_cast<uint16_t>(before[line + 1] - before[line]);
      odd[line] |= static_cast<uint8_t>(fields < least) | static_cast<uint8_t>(fields > most);
    }
    const FieldColumn last = column(-1);
    if (layout_.ends_in_status) {
      for (size_t line = 0, lines = lines_; line < lines; ++line) {
        odd[line] |= static_cast<uint8_t>(!is_three_digits(last[line]));
      }
    } else if (blank_last_field_matters(least, most)) {
      for (size_t line = 0; line < lines_; ++line) odd[line] = odd[line] != 0 || !is_trimmed(last[line]) ? 1 : 0;
    }
  }

  // LineParser drops blank fields at a line's end. That changes nothing if it cannot move or lose a field in use.
  bool blank_last_field_matters(uint32_t least, uint32_t most) const {
    if (layout_.splitting == Splitting::blanks) return false;
    const auto [from_start, from_end] = reach_of(layout_);
    return from_start != most && (from_end > 0 || least > from_start || layout_.most_trailing_empties != UINT32_MAX);
  }

  void join_keys() {
    char* at = columns_.joined_text;
    std::array<FieldColumn, kMostFields> parts;
    for (size_t i = 0; i < layout_.keys.size; ++i) parts[i] = column(layout_.keys.positions[i]);
    for (size_t line = 0, lines = lines_, count = layout_.keys.size; line < lines; ++line) {
      char* start = at;
      bool plain = columns_.odd[line] == 0;
      for (size_t i = 0; i < count && plain; ++i) {
        const std::string_view part = parts[i][line];
        plain = is_trimmed(part) && at - start + part.size() <= kLongestKey;
        for (size_t done = 0; done < part.size(); done += 32) std::memcpy(at + done, part.data() + done, 32);
        at += part.size();
        *at++ = '\t';
      }
      columns_.joined_keys[line] = {start, plain ? at - 1 : start};  // an empty key makes the line odd
    }
  }

  template <typename Column>
  void read_keys(const Column fields) {
    Key* HWY_RESTRICT keys = columns_.keys;
    for (size_t line = 0, lines = lines_; line < lines; ++line) {
      const std::string_view field = fields[line];
      std::memcpy(keys + line, field.data(), sizeof(Key));
      reinterpret_cast<uint8_t*>(keys + line)[Key::kLongestShort] = std::min(field.size(), sizeof(Key));
    }
    trim_and_check_keys();
    if (layout_.key_shape == KeyShape::address) check_dotted_quads();
    uint16_t any = 0;
    for (size_t line = 0, lines = lines_; line < lines; ++line) any |= columns_.odd_key_bytes[line];
    if (any == 0) return;
    for (size_t line = 0; line < lines_; ++line) {
      if (columns_.odd_key_bytes[line] == 0 || columns_.odd[line] != 0) continue;
      const std::string_view field = fields[line];
      if (is_trimmed(field) && fits_shape(field)) {
        keys[line] = Key::of_padded(field);
      } else {
        columns_.odd[line] = 1;
      }
    }
  }

  bool fits_shape(std::string_view key) const {
    const KeyShape shape = layout_.key_shape;
    return shape == KeyShape::any || (shape == KeyShape::address && is_plain_ipv6(key)) || has_shape(key, shape);
  }

  // Eight groups of up to four small hex digits, or fewer and one "::". Far quicker than has_shape.
  static bool is_plain_ipv6(std::string_view key) {
    if (key.size() >= 40) return false;
    const uint64_t inside = (uint64_t{1} << key.size()) - 1;
    const uint64_t colons = match(key.data(), ':') & inside;
    const uint64_t hex =
        match(key.data(), '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c', 'd', 'e', 'f') & inside;
    const uint64_t gaps = colons & (colons >> 1);
    const uint64_t stray_colons = colons & ~((hex << 1) & (hex >> 1)) & ~(gaps | (gaps << 1));
    const uint64_t five_in_a_row = hex & (hex >> 1) & (hex >> 2) & (hex >> 3) & (hex >> 4);
    const size_t groups = hwy::PopCount(hex & ~(hex << 1));
    return (hex | colons) == inside && (stray_colons | five_in_a_row) == 0 &&
           (gaps == 0 ? groups == 8 : hwy::PopCount(gaps) == 1 && groups < 8);
  }

  // Zeroes each key past its length, and notes the bytes that the usual form of its shape does not have.
  void trim_and_check_keys() {
    const hn::RebindToSigned<ByteTag> d;
    const auto place = hn::And(hn::Iota(d, 0), hn::Set(d, 15));
    const auto is_length = hn::Eq(place, hn::Set(d, 15));
    const KeyShape shape = layout_.key_shape;
    auto* HWY_RESTRICT bytes = reinterpret_cast<int8_t*>(columns_.keys);
    auto* HWY_RESTRICT odd_bits = reinterpret_cast<uint8_t*>(columns_.odd_key_bytes);
    auto* HWY_RESTRICT dot_bits = reinterpret_cast<uint8_t*>(columns_.key_dots);
    auto* HWY_RESTRICT inside_bits = reinterpret_cast<uint8_t*>(columns_.key_bytes);
    for (size_t at = 0, end = lines_ * sizeof(Key); at < end; at += hn::Lanes(d)) {
      const auto raw = hn::LoadU(d, bytes + at);
      const auto inside = hn::Lt(place, hn::TableLookupBytes(raw, hn::Set(d, 15)));
      hn::StoreU(hn::IfThenElseZero(hn::Or(inside, is_length), raw), d, bytes + at);
      auto unusual = hn::Or(hn::Lt(raw, hn::Set(d, '0')), hn::Gt(raw, hn::Set(d, '9')));
      if (shape == KeyShape::any) {
        unusual = hn::Eq(raw, hn::Set(d, ' '));
      } else if (shape == KeyShape::address) {
        const auto dots = hn::And(inside, hn::Eq(raw, hn::Set(d, '.')));
        unusual = hn::AndNot(dots, unusual);
        hn::StoreMaskBits(d, dots, dot_bits + at / 8);
        hn::StoreMaskBits(d, inside, inside_bits + at / 8);
      }
      const auto empty_or_long = hn::And(is_length, hn::Or(inside, hn::Eq(raw, hn::Zero(d))));
      hn::StoreMaskBits(d, hn::Or(hn::And(inside, unusual), empty_or_long), odd_bits + at / 8);
    }
  }

  static HWY_INLINE uint16_t without_first(uint16_t bits) { return bits & (bits - 1); }

  // Bit arithmetic on each key's mask of dots, in 16-bit steps that the compiler turns into vector code.
  void check_dotted_quads() {
    for (size_t line = 0, lines = lines_; line < lines; ++line) {
      const uint16_t dots = columns_.key_dots[line];
      const uint16_t digits = columns_.key_bytes[line] & ~dots;
      const uint16_t pairs = digits & (digits >> 1);
      const uint16_t third_dot_on = without_first(without_first(dots));
      const uint16_t not_between_digits = dots & ~(static_cast<uint16_t>(digits << 1) & (digits >> 1));
      const uint16_t four_in_a_row = pairs & (pairs >> 2);
      columns_.odd_key_bytes[line] |=
          not_between_digits | four_in_a_row | without_first(third_dot_on) | static_cast<uint16_t>(third_dot_on == 0);
    }
  }

  void read_numbers(const FieldColumn fields, int64_t* HWY_RESTRICT numbers) {
    uint16_t* HWY_RESTRICT lengths = columns_.lengths;
    for (size_t line = 0, lines = lines_; line < lines; ++line) {
      const std::string_view field = fields[line];
      numbers[line] = load<int64_t>(field.data());
      lengths[line] = field.size();
    }
    if (convert_eight_digits(numbers, lengths, lines_)) return;
    for (size_t line = 0, lines = lines_; line < lines; ++line) {
      if (numbers[line] == kUnread && columns_.odd[line] == 0)
        columns_.odd[line] = read_number(fields[line], layout_.signed_numbers, numbers[line]) ? 0 : 1;
    }
  }

  void read_texts(const FieldColumn fields) {
    std::string_view* HWY_RESTRICT texts = columns_.texts;
    for (size_t line = 0, lines = lines_; line < lines; ++line) texts[line] = fields[line];
    if (layout_.splitting == Splitting::blanks) return;
    uint8_t* HWY_RESTRICT odd = columns_.odd;
    for (size_t line = 0, lines = lines_; line < lines; ++line)
      odd[line] = odd[line] != 0 || !is_trimmed(texts[line]) ? 1 : 0;
  }

  const char* text_;
  FieldPositions positions_;
  const Layout& layout_;
  WindowColumns& columns_;
  size_t lines_;
};

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif  // HWY_TARGET != HWY_SCALAR

#endif
