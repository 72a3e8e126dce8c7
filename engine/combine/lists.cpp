#include "engine/combine/lists.h"

#include <algorithm>

namespace millrace {
namespace {

// A few hot keys' tails fit the second-level cache together.
constexpr size_t kLongestTail = size_t{64} << 10;

}  // namespace

bool Lists::make_room(List& list, std::string_view text) {
  const bool fits = text.size() + kSlack <= kLongestTail;
  if (list.size + text.size() + kSlack > kLongestTail) store_tail(list);
  if (!fits) add_piece(list, store_.append(text));
  const size_t needed = list.size + (fits ? text.size() : 0) + kSlack;
  if (needed > list.capacity) {
    // Most keys of a large result have one text, so the first fits exactly.
    list.capacity = list.capacity == 0 ? needed : std::min(3 * needed, kLongestTail);
    char* larger = tails_.allocate(list.capacity);
    if (list.size > 0) copy_padded(list.tail(), larger);
    list.data = larger;
  }
  return fits;
}

void Lists::append(List& list, Extent piece) {
  store_tail(list);
  add_piece(list, piece);
}

void Lists::store_tail(List& list) {
  if (list.size > 0) add_piece(list, store_.append(list.tail()));
  list.size = 0;
}

void Lists::add_piece(List& list, Extent piece) {
  if (list.pieces == nullptr) list.pieces = &pieces_.emplace_back();
  list.pieces->push_back(piece);
}

void Lists::clear() {
  tails_.clear();
  pieces_.clear();
}

}  // namespace millrace
