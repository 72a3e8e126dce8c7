#pragma once

#include <bitset>
#include <optional>
#include <string_view>

#include "generator/random/distribution.h"

namespace millrace::generator {

// What a column's values can be, known before any is made. It sizes buffers, spares most columns the search for bytes
// to quote, and shows whether a job could stumble over a value.
struct Traits {
  static Traits of_text(std::string_view text);
  static Traits of_numbers(Bounds bounds);

  // A value of this kind or of the other.
  Traits either(const Traits& other) const;
  // A value of this kind, and then one of the other.
  Traits followed_by(const Traits& other) const;

  bool may_hold(char c) const { return alphabet[static_cast<unsigned char>(c)]; }

  std::bitset<256> alphabet;
  size_t longest = 0;
  bool may_be_empty = false;
  bool may_start_blank = false;
  bool may_end_blank = false;
  bool is_address = false;
  std::optional<Bounds> numbers;  // if every value is a whole number
};

}  // namespace millrace::generator
