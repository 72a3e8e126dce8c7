#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/input/rules.h"

namespace millrace {

enum class Splitting : uint8_t {
  character,   // at Layout::separator, with CSV quotes
  blanks,      // at runs of spaces and tabs
  web_log,     // Apache and nginx common and combined logs; positions count the named fields
  whole_line,  // not at all
};

enum class KeyShape : uint8_t { any, phone, address };

// Field positions: from 1, or negative from the line's last field that is not empty.
struct FieldList {
  std::array<int32_t, kMostFields> positions{};
  uint32_t size = 0;

  void push_back(int32_t position) { positions.at(size++) = position; }
  std::span<const int32_t> view() const { return {positions.data(), size}; }
  bool operator==(const FieldList&) const = default;
};

// Recognises a header when it comes again, as it does in files joined by cat.
struct HeaderMark {
  uint32_t size = 0;  // of the header's line; 0 for no mark
  std::array<char, 60> tail{};

  static HeaderMark of(std::string_view line);
  std::string_view ending() const { return {tail.data(), std::min<size_t>(size, tail.size())}; }
  bool matches(std::string_view line) const;
  bool operator==(const HeaderMark&) const = default;
};

// How one file's lines are read. Settled once for each file; trivially copyable, so that tasks carry it.
//
// LineParser says what any line means. The vector scan answers by itself only for a plain line, on which the two agree:
// it has min_fields to max_fields fields and at most usual_fields, the last not blank; it starts with no BOM; its key
// and text fields are not empty, neither start nor end with a blank, and hold no tab (text: no bar either); its key has
// key_shape; its numbers are 1 to 18 digits, after a minus where signed_numbers allows; it meets ends_in_status and
// fourth_is_sum; it does not end as header_mark does; and its quotes, if any, are in pairs around whole fields. A web
// log's has the shape in scan_web_log-inl.h.
struct Layout {
  Splitting splitting = Splitting::whole_line;
  char separator = kBlanks;
  FieldList keys;     // joined by tabs
  FieldList numbers;  // flow: up, down. group: one for each sum, min and max, in order
  int32_t text = 0;   // the caller or listed field; 0 for none
  KeyShape key_shape = KeyShape::any;
  bool signed_numbers = false;
  uint32_t min_fields = 0;
  uint32_t max_fields = UINT32_MAX;
  uint32_t usual_fields = UINT32_MAX;  // a line with more is bad if a thousands comma could be the cause
  uint32_t most_trailing_empties = UINT32_MAX;
  bool ends_in_status = false;  // the last field is three digits
  bool fourth_is_sum = false;   // a fourth field, where there is one, is the sum of the two before

  // Set only where any text makes a record, so that nothing else would stop a repeated header or half a quoted row.
  HeaderMark header_mark;

  // What comes before the first line to read: a BOM, titles, a header. Counted in the text that TextStream gives.
  uint64_t header_bytes = 0;
  uint64_t header_lines = 0;

  bool operator==(const Layout&) const = default;
};

// What a field is read for. Flow's second number is `down`; all others are `number`.
enum class Role : uint8_t { key, number, down, text };

// The job's own word, such as "callee".
std::string_view role_name(JobKind job, Role role);

// "field 2", or in a web log "field path".
std::string field_name(const Layout& layout, int32_t position);

// How many fields the layout's positions reach from the start of a line, and from its end.
struct Reach {
  uint32_t from_start = 0;
  uint32_t from_end = 0;
};
Reach reach_of(const Layout& layout);

// For the summary, such as "separator tab; phone = field 2, up = field -3, down = field -2; 1 header line".
std::string describe(const Layout& layout, const InputRules& rules);

}  // namespace millrace
