#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/region.h"
#include "engine/shuffle/store.h"
#include "millrace/kernel.h"

namespace millrace {

// A key's texts in order: pieces in the store, then a tail in memory. Long lists are stored as they grow and travel as
// extents, so a list of any length takes bounded memory, and its bytes are not copied again until the output.
struct List {
  char* data;
  uint32_t size;
  uint32_t capacity;
  std::vector<Extent>* pieces;  // owned by Lists; null for none

  std::string_view tail() const { return {data, size}; }
  std::span<const Extent> stored() const { return pieces != nullptr ? *pieces : std::span<const Extent>(); }
};

// The list in a table's row.
inline List& list_after(const Word* value, size_t words) {
  return *reinterpret_cast<List*>(const_cast<Word*>(value + words));
}

// May read and write up to 32 bytes past the ends. Returns the end of the copy.
inline char* copy_padded(std::string_view text, char* to) {
  constexpr size_t kWide = 32;
  if (text.size() <= 2 * kWide) [[likely]] {
    std::memcpy(to, text.data(), kWide);
    const size_t rest = text.size() > kWide ? kWide : 0;  // not a branch, which lines of about 32 bytes would defeat
    std::memcpy(to + rest, text.data() + rest, kWide);
  } else {
    std::memcpy(to, text.data(), text.size());
  }
  return to + text.size();
}

// The memory behind one table's lists.
class Lists {
 public:
  Lists(Store& store, bool huge_pages) : store_(store), tails_(huge_pages) {}

  // `text` is padded.
  void append(List& list, std::string_view text, std::optional<char> terminator = {}) {
    if (list.size + text.size() + kSlack > list.capacity && !make_room(list, text)) text = text.substr(0, 0);
    const size_t size = list.size + text.size();
    *copy_padded(text, list.data + list.size) = terminator.value_or(0);
    list.size = size + (terminator ? 1 : 0);
  }
  void append(List& list, Extent piece);

  // For a list about to be copied: leaves only a short tail.
  void store_long_tail(List& list) {
    if (list.size > kLongestCopiedTail) store_tail(list);
  }

  size_t memory() const { return tails_.used(); }
  void clear();

 private:
  static constexpr size_t kSlack = 32;  // for copy_padded
  static constexpr size_t kLongestCopiedTail = 2048;

  // False if `text` is so long that it went straight to the store.
  bool make_room(List& list, std::string_view text);
  void store_tail(List& list);
  void add_piece(List& list, Extent piece);

  Store& store_;
  Arena tails_;
  std::deque<std::vector<Extent>> pieces_;
};

}  // namespace millrace
