#include "generator/columns/traits.h"

#include <algorithm>
#include <string>

namespace millrace::generator {

Traits Traits::of_text(std::string_view text) {
  Traits traits;
  for (const unsigned char c : text) traits.alphabet.set(c);
  traits.longest = text.size();
  traits.may_be_empty = text.empty();
  traits.may_start_blank = text.starts_with(' ') || text.starts_with('\t');
  traits.may_end_blank = text.ends_with(' ') || text.ends_with('\t');
  return traits;
}

Traits Traits::of_numbers(Bounds bounds) {
  Traits traits = of_text(std::to_string(bounds.least)).either(of_text(std::to_string(bounds.most)));
  traits.alphabet |= of_text("0123456789").alphabet;
  traits.numbers = bounds;
  return traits;
}

Traits Traits::either(const Traits& other) const {
  Traits traits;
  traits.alphabet = alphabet | other.alphabet;
  traits.longest = std::max(longest, other.longest);
  traits.may_be_empty = may_be_empty || other.may_be_empty;
  traits.may_start_blank = may_start_blank || other.may_start_blank;
  traits.may_end_blank = may_end_blank || other.may_end_blank;
  traits.is_address = is_address && other.is_address;
  if (numbers && other.numbers) {
    traits.numbers = {std::min(numbers->least, other.numbers->least), std::max(numbers->most, other.numbers->most)};
  }
  return traits;
}

Traits Traits::followed_by(const Traits& other) const {
  Traits traits;
  traits.alphabet = alphabet | other.alphabet;
  traits.longest = longest + other.longest;
  traits.may_be_empty = may_be_empty && other.may_be_empty;
  traits.may_start_blank = may_start_blank || (may_be_empty && other.may_start_blank);
  traits.may_end_blank = other.may_end_blank || (other.may_be_empty && may_end_blank);
  return traits;
}

}  // namespace millrace::generator
