#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace millrace {

// Bit i tells whether text[i] is part of a word, for the first 64 bytes.
uint64_t word_bits(std::string_view text);

// Calls `visit` with each run of bytes between spaces and tabs, as awk splits a line.
template <typename Visit>
void for_each_word(std::string_view text, Visit visit) {
  // Walking the bits costs one mispredicted branch for 64 bytes; walking the bytes costs one for each word.
  constexpr size_t kBlock = 64;
  for (size_t at = 0; at < text.size();) {
    const uint64_t inside = word_bits(text.substr(at));
    uint64_t starts = inside & ~(inside << 1);
    for (uint64_t ends = ~inside & (inside << 1); ends != 0; ends &= ends - 1, starts &= starts - 1) {
      const int start = std::countr_zero(starts);
      visit(std::string_view(text.data() + at + start, std::countr_zero(ends) - start));
    }
    if (starts == 1) {  // one word fills the block
      const std::string_view word = text.substr(at, text.find_first_of(" \t", at + kBlock) - at);
      visit(word);
      at += word.size();
    } else {
      at += std::countr_zero(starts);  // to the unfinished word, or past the block
    }
  }
}

}  // namespace millrace
