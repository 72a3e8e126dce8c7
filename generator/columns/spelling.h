#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generator/columns/cells.h"
#include "generator/columns/traits.h"

namespace millrace::generator {

// Gives each rank below capacity() a text of its own, in scrambled order.
//
// A text is a number in mixed radix, and each of its places has a table of ready-made pieces. The number is held as a
// binary fraction, so that one multiplication yields a place's digit and leaves the rest.
class Spelling {
 public:
  static Spelling phone();
  static Spelling ipv4();
  static Spelling ipv6();
  static Spelling mac();
  static Spelling uuid();
  // # is a digit, % a hexadecimal digit, ? a small letter and ^ a capital. A backslash makes the next byte plain.
  static Spelling pattern(std::string_view pattern);

  // Places point into tables_, which a move keeps and a copy would not.
  Spelling(Spelling&&) = default;

  const Traits& traits() const { return traits_; }
  uint64_t capacity() const { return capacity_; }

  // Whether the ranks reach every text of this form.
  bool is_complete() const { return groups_.size() == 1; }

  // Spells the cells' numbers. `buffer` has slot_size() bytes for each.
  void spell_ranks(size_t rows, char* buffer, Cells& cells) const;
  // An even draw from all the texts of a complete spelling, which needs no ranks.
  void spell_any(RandomStream random, Rows rows, char* buffer, Cells& cells) const;
  size_t slot_size() const { return traits_.longest + sizeof(Piece); }

 private:
  // What can stand at each position of a text.
  using Positions = std::vector<std::vector<std::string>>;

  struct Piece {
    std::array<char, 7> bytes;
    uint8_t size;
  };
  struct Place {
    const Piece* pieces;
    uint64_t radix;
    size_t size;  // of its first piece
  };

  explicit Spelling(const Positions& positions, bool is_address = false);
  void add_place(std::vector<Piece> pieces);
  void choose_scramble();
  template <bool kEven, typename Places>
  static char* append(const Places& places, uint64_t fraction, char* out);
  template <typename FractionAt>
  void spell(size_t rows, char* buffer, Cells& cells, FractionAt fraction_at) const;

  Traits traits_;
  std::vector<std::vector<Piece>> tables_;
  // Places whose digits fit in one fraction. The first group tells the ranks apart, and the others are filler.
  std::vector<std::vector<Place>> groups_{1};
  bool is_even_ = true;  // a place's pieces all have one size, so no store waits for the piece before it
  uint64_t capacity_ = 1;
  uint64_t group_capacity_ = 1;
  unsigned __int128 step_ = 0;  // from one rank's fraction to the next, as a fraction of 2^128
  uint64_t offset_ = 0;
};

}  // namespace millrace::generator
