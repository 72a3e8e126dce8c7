#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "millrace/key.h"

namespace millrace {

struct List;

// A reducer's output line. It starts with the key; each field adds a tab and a value.
class Output {
 public:
  template <std::integral Integer>
  Output& field(Integer number) {
    if (!ranked_) rank_by(static_cast<int64_t>(number));
    char* at = room(kLongestNumber);
    *at++ = '\t';
    auto magnitude = static_cast<uint64_t>(number);
    if (std::signed_integral<Integer> && static_cast<int64_t>(number) < 0) {
      *at++ = '-';
      magnitude = -magnitude;
    }
    cursor_ = magnitude < kNineDigits ? write_short(magnitude, at) : write_long(magnitude, at);
    return *this;
  }
  // The shortest decimal that reads back as the same number.
  Output& field(double number);
  Output& field(std::string_view text);
  // The texts that the mapper emitted for this key, in input order, each followed by a bar. Once a line.
  Output& listed_texts();

  // The total that --sort total and --top use. Without this call it is the first integer field.
  void rank_by(int64_t total) {
    line_->total = total;
    ranked_ = true;
  }
  // Leaves this key out of the output.
  void drop() { dropped_ = true; }

  // For a Kernel: `after_value` is where the group's row goes on after its value; null if it has no list.
  void begin(const Key& key, const void* after_value) {
    key_ = &key;
    list_ = static_cast<const List*>(after_value);
    ranked_ = dropped_ = false;
    const size_t size = key.size();
    char* at = room(size);
    *line_ = {.start = static_cast<size_t>(at - text_.data()), .key_size = static_cast<uint32_t>(size)};
    if (key.is_long()) {
      std::memcpy(at, key.bytes().data(), size);
    } else {
      store(at, key);
    }
    cursor_ = at + size;
  }
  void end() {
    *cursor_++ = '\n';
    line_->size = cursor_ - text_.data() - line_->start;
    line_ += dropped_ ? 0 : 1;
  }
  // For a Kernel: this key's whole list, good until the next call.
  virtual std::span<char> read_list() = 0;

 protected:
  struct Line {
    size_t start = 0;  // in text_
    size_t size = 0;
    uint32_t key_size = 0;
    uint32_t stored_at = 0;  // where in the line the pieces of `stored` belong
    const List* stored = nullptr;
    int64_t total = 0;
  };

  explicit Output(size_t most_lines);
  ~Output() = default;

  std::span<const Line> lines() const { return {lines_.data(), line_}; }
  const char* text_of(const Line& line) const { return text_.data() + line.start; }
  const Key& current_key() const { return *key_; }
  const List& current_list() const { return *list_; }
  void clear();

 private:
  static constexpr size_t kLongestNumber = 32;
  static constexpr uint64_t kNineDigits = 100'000'000;

  char* room(size_t size) {
    if (static_cast<size_t>(limit_ - cursor_) < size + 2 * kPadding) grow(size);
    return cursor_;
  }
  void grow(size_t size);

  // For each number below 10,000: its four digits' values, the first in the low byte.
  static const std::array<uint32_t, 10'000> kFourDigits;

  // No loop, so no branch on the number's length.
  static char* write_short(uint32_t number, char* at) {
    const uint64_t digits = kFourDigits[number / 10'000] | (uint64_t{kFourDigits[number % 10'000]} << 32);
    const int zeros = std::countr_zero(digits | (uint64_t{1} << 56)) / 8;
    store(at, (digits | 0x3030303030303030) >> (8 * zeros));
    return at + 8 - zeros;
  }
  static char* write_long(uint64_t number, char* at);

  std::vector<char> text_;
  char* cursor_;
  char* limit_;
  std::vector<Line> lines_;
  Line* line_;
  const Key* key_ = nullptr;
  const List* list_ = nullptr;
  bool ranked_ = false;
  bool dropped_ = false;
};

}  // namespace millrace
