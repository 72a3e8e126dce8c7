#include "generator/columns/spelling.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "engine/base/options.h"
#include "generator/random/stream.h"

namespace millrace::generator {
namespace {

using Wide = unsigned __int128;
using Choices = std::vector<std::string>;

// A table stays in the cache, and its size times a fraction fits in a word.
constexpr int kPieceBits = 10;
constexpr size_t kMostPieces = size_t{1} << kPieceBits;
constexpr int kFractionBits = 64 - kPieceBits;
// Leaves each number 16 steps of a fraction, more than rounding can move it.
constexpr uint64_t kLargestCapacity = uint64_t{1} << (kFractionBits - 4);

Choices each_of(std::string_view characters) {
  Choices choices;
  for (const char c : characters) choices.emplace_back(1, c);
  return choices;
}

std::vector<Choices> positions_of(std::string_view pattern, std::string_view hexadecimal = "0123456789abcdef") {
  std::vector<Choices> positions;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const std::array<std::string_view, 4> classes{"0123456789", hexadecimal, "abcdefghijklmnopqrstuvwxyz",
                                                  "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};
    const size_t kind = std::string_view("#%?^").find(pattern[i]);
    if (pattern[i] == '\\' && i + 1 < pattern.size()) ++i;
    positions.push_back(each_of(kind < classes.size() ? classes.at(kind) : pattern.substr(i, 1)));
  }
  return positions;
}

Choices octets(int first, int last, std::string_view suffix) {
  Choices choices;
  for (int octet = first; octet <= last; ++octet) choices.push_back(std::to_string(octet).append(suffix));
  return choices;
}

}  // namespace

Spelling Spelling::phone() {
  Positions positions = positions_of("########");
  // China's three mobile networks.
  positions.insert(positions.begin(),
                   split_list("130,131,132,133,134,135,136,137,138,139,150,151,152,153,155,156,157,"
                              "158,159,166,173,176,177,178,180,181,182,183,185,186,187,188,189,199"));
  return Spelling(positions);
}

Spelling Spelling::ipv4() {
  return Spelling({octets(1, 223, "."), octets(0, 255, "."), octets(0, 255, "."), octets(1, 254, "")}, true);
}

Spelling Spelling::ipv6() { return Spelling(positions_of("2%%%:%%%%:%%%%:%%%%:%%%%:%%%%:%%%%:%%%%"), true); }

Spelling Spelling::mac() { return Spelling(positions_of("%%-%%-%%-%%-%%-%%", "0123456789ABCDEF")); }

Spelling Spelling::uuid() {
  Positions positions = positions_of("%%%%%%%%-%%%%-4%%%-8%%%-%%%%%%%%%%%%");
  positions[19] = each_of("89ab");
  return Spelling(positions);
}

Spelling Spelling::pattern(std::string_view pattern) { return Spelling(positions_of(pattern)); }

Spelling::Spelling(const Positions& positions, bool is_address) : traits_(Traits::of_text("")) {
  std::vector<Piece> pieces(1);
  size_t longest_piece = 0;
  for (const Choices& choices : positions) {
    Traits traits = Traits::of_text(choices.front());
    for (const std::string& choice : choices) traits = traits.either(Traits::of_text(choice));
    traits_ = traits_.followed_by(traits);
    if (pieces.size() * choices.size() > kMostPieces || longest_piece + traits.longest > sizeof(Piece::bytes)) {
      add_place(std::exchange(pieces, std::vector<Piece>(1)));
      longest_piece = 0;
    }
    std::vector<Piece> longer;
    for (const Piece& piece : pieces) {
      for (const std::string& choice : choices) {
        longer.push_back(piece);
        longer.back().size += choice.copy(&longer.back().bytes.at(piece.size), choice.size());
      }
    }
    pieces = std::move(longer);
    longest_piece += traits.longest;
  }
  add_place(std::move(pieces));
  choose_scramble();
  traits_.is_address = is_address;
}

void Spelling::add_place(std::vector<Piece> pieces) {
  if (group_capacity_ > kLargestCapacity / pieces.size()) {
    groups_.emplace_back();
    group_capacity_ = 1;
  }
  group_capacity_ *= pieces.size();
  if (groups_.size() == 1) capacity_ = group_capacity_;
  is_even_ &= std::ranges::count(pieces, pieces.front().size, &Piece::size) == std::ssize(pieces);
  tables_.push_back(std::move(pieces));
  groups_.back().push_back({tables_.back().data(), tables_.back().size(), tables_.back().front().size});
}

// Rank r gets the number (r * stride + start) mod capacity. That is a permutation, as the stride shares no factor with
// the capacity, and a stride near the golden section spreads any run of ranks over the whole range.
void Spelling::choose_scramble() {
  uint64_t stride = scale(0x9e37'79b9'7f4a'7c15, capacity_);
  while (std::gcd(stride, capacity_) != 1) ++stride;
  const Wide shifted = Wide{stride} << 64;
  step_ = (shifted / capacity_) << 64 | ((shifted % capacity_) << 64) / capacity_;
  const uint64_t start = scale(0x517c'c1b7'2722'0a95, capacity_);
  offset_ = static_cast<uint64_t>((Wide{2 * start + 1} << 63) / capacity_);  // the middle of its number's range
}

template <bool kEven, typename Places>
char* Spelling::append(const Places& places, uint64_t fraction, char* out) {
  fraction >>= kPieceBits;
  for (const Place& place : places) {
    const uint64_t product = fraction * place.radix;
    const Piece* piece = place.pieces + (product >> kFractionBits);
    fraction = product & UINT64_MAX >> kPieceBits;
    const size_t size = kEven ? place.size : piece->size;
    std::memcpy(out, piece, sizeof(Piece));
    out += size;
  }
  return out;
}

template <typename FractionAt>
void Spelling::spell(size_t rows, char* buffer, Cells& cells, FractionAt fraction_at) const {
  const auto spell_all = [=, &cells, slot = slot_size()]<bool kEven>(const auto places) {
    for (size_t i = 0; i < rows; ++i) {
      cells.text[i] = {buffer + i * slot, append<kEven>(places, fraction_at(i), buffer + i * slot)};
    }
  };
  unrolled(groups_.front(), [&](const auto& places) {
    is_even_ ? spell_all.template operator()<true>(places) : spell_all.template operator()<false>(places);
  });
}

void Spelling::spell_ranks(size_t rows, char* buffer, Cells& cells) const {
  spell(rows, buffer, cells, [&cells, step = step_, offset = offset_](size_t i) {
    return static_cast<uint64_t>(step * static_cast<uint64_t>(cells.number[i]) >> 64) + offset;
  });
  const size_t slot = slot_size();
  for (size_t group = 1; group < groups_.size(); ++group) {
    const RandomStream filler(0, group);
    const std::span places(groups_[group]);
    for (size_t i = 0; i < rows; ++i) {
      char* text = buffer + i * slot;
      cells.text[i] = {text, append<false>(places, filler(cells.number[i]), text + cells.text[i].size())};
    }
  }
}

void Spelling::spell_any(RandomStream random, Rows rows, char* buffer, Cells& cells) const {
  std::array<uint64_t, kBatchRows> fractions;
  for (size_t i = 0; i < rows.size(); ++i) fractions[i] = random(rows[i]);
  spell(rows.size(), buffer, cells, [&](size_t i) { return fractions[i]; });
}

}  // namespace millrace::generator
