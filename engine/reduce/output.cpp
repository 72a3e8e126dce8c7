#include "millrace/output.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "engine/combine/lists.h"

namespace millrace {

constinit const std::array<uint32_t, 10'000> Output::kFourDigits = [] {
  std::array<uint32_t, 10'000> table{};
  for (uint32_t n = 0; n < table.size(); ++n)
    table[n] = n / 1000 | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
  return table;
}();

Output::Output(size_t most_lines) : text_(4 * kPadding), lines_(most_lines + 1) { clear(); }

void Output::clear() {
  cursor_ = text_.data();
  limit_ = cursor_ + text_.size();
  line_ = lines_.data();
}

void Output::grow(size_t size) {
  const size_t used = cursor_ - text_.data();
  text_.resize(2 * (used + size + 2 * kPadding));
  cursor_ = text_.data() + used;
  limit_ = text_.data() + text_.size();
}

char* Output::write_long(uint64_t number, char* at) { return std::to_chars(at, at + kLongestNumber, number).ptr; }

Output& Output::field(double number) {
  char* at = room(kLongestNumber);
  *at++ = '\t';
  cursor_ = std::to_chars(at, at + kLongestNumber, number).ptr;
  return *this;
}

Output& Output::field(std::string_view text) {
  char* at = room(text.size());
  *at++ = '\t';
  cursor_ = std::ranges::copy(text, at).out;
  return *this;
}

Output& Output::listed_texts() {
  if (list_ == nullptr) throw std::logic_error("listed_texts is for a job that sets kListsTexts");
  char* at = room(list_->size);
  *at++ = '\t';
  if (list_->pieces != nullptr) {
    line_->stored = list_;
    line_->stored_at = at - text_of(*line_);
  }
  cursor_ = copy_padded(list_->tail(), at);
  return *this;
}

}  // namespace millrace
