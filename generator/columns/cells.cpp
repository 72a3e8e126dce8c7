#include "generator/columns/cells.h"

#include <algorithm>
#include <cstring>

namespace millrace::generator {
namespace {

constexpr size_t kShortCopy = 16;

// Copies too much, which the next cell overwrites: a copy of the exact size would cost a mispredicted branch.
template <bool kShort>
char* copy_cell(std::string_view cell, char* out) {
  std::memcpy(out, cell.data(), kShort ? kShortCopy : kPadding);
  if constexpr (!kShort) {
    for (size_t at = kPadding; at < cell.size(); at += kPadding) std::memcpy(out + at, cell.data() + at, kPadding);
  }
  return out + cell.size();
}

}  // namespace

Joiner::Glue::Glue(std::string_view text) : size(text.copy(bytes.data(), bytes.size())) {}

Joiner::Joiner(std::string_view between, std::string_view after)
    : between_(between), after_(after), longest_(after.size()) {}

void Joiner::add(const Cells& cells, size_t longest) {
  longest_ += longest + (parts_.empty() ? 0 : between_.size);
  longest_part_ = std::max(longest_part_, longest);
  parts_.push_back(&cells);
}

template <typename OnRow>
char* Joiner::write_rows(size_t rows, char* out, OnRow on_row) const {
  // Everything is taken by value, since a store of bytes could otherwise change it, for all the compiler knows.
  const auto write = [=, between = between_, after = after_]<bool kShort>(const auto parts) {
    char* end = out;
    for (size_t row = 0; row < rows; ++row) {
      const char* start = end;
      for (size_t i = 0; i + 1 < parts.size(); ++i) {
        end = copy_cell<kShort>(parts[i]->text[row], end);
        *end = between.bytes[0];
        end += between.size;
      }
      end = copy_cell<kShort>(parts.back()->text[row], end);
      std::memcpy(end, after.bytes.data(), after.bytes.size());
      end += after.size;
      on_row(row, std::string_view(start, end));
    }
    return end;
  };
  return unrolled(parts_, [&](const auto& parts) {
    return longest_part_ <= kShortCopy ? write.template operator()<true>(parts)
                                       : write.template operator()<false>(parts);
  });
}

char* Joiner::write(size_t rows, char* out) const {
  return write_rows(rows, out, [](size_t, std::string_view) {});
}

void Joiner::join(size_t rows, char* out, Cells& joined) const {
  write_rows(rows, out, [&joined](size_t row, std::string_view text) { joined.text[row] = text; });
}

char* write_quoted(std::string_view value, char separator, bool always, char* out) {
  const bool quoted = always || std::ranges::any_of(value, [=](char c) { return c == separator || c == '"'; });
  if (!quoted) return std::ranges::copy(value, out).out;
  *out++ = '"';
  for (const char c : value) {
    *out++ = c;
    if (c == '"') *out++ = c;
  }
  *out++ = '"';
  return out;
}

}  // namespace millrace::generator
