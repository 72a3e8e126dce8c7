#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

// The answer digest: one number for each value column of a job's output, the same whether it is summed over the input's
// rows or over the output's lines, in any order. Manifests store it, so any change here needs a new manifest version.
namespace millrace::generator {

static_assert(std::endian::native == std::endian::little, "words are read and written as little-endian");

inline constexpr uint64_t kDigestModulus = UINT64_MAX - 58;  // the largest prime below 2^64

// Each below kDigestModulus.
using Digest = std::vector<uint64_t>;

// The two halves of the full product, exclusive-ored.
inline uint64_t fold(uint64_t a, uint64_t b) {
  const auto product = static_cast<unsigned __int128>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

template <typename Word>
Word load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Up to 8 bytes as a word padded with zeros. Reads nothing outside them.
inline uint64_t load_partial(const char* bytes, size_t size) {
  if (size >= 4) return load<uint32_t>(bytes) | uint64_t{load<uint32_t>(bytes + size - 4)} << 8 * (size - 4);
  if (size == 0) return 0;
  const auto byte = [&](size_t at) { return uint64_t{static_cast<unsigned char>(bytes[at])} << 8 * at; };
  return byte(0) | byte(size / 2) | byte(size - 1);
}

// Takes 16 bytes into a hash. Both constants hold a line feed, so no field can cancel one and zero the product.
inline uint64_t absorb(uint64_t state, uint64_t low, uint64_t high) {
  return fold(fold(low ^ 0xa076'1d0a'78bd'642f, high ^ 0xe703'7e0a'a0b4'28db) ^ state, 0x9e37'79b9'7f4a'7c15);
}

// Of a key as the job prints it (unquoted, several fields joined by tabs), or of one item of a list.
inline uint64_t hash_text(std::string_view text) {
  const char* bytes = text.data();
  size_t left = text.size();
  uint64_t state = left;
  for (; left > 16; left -= 16, bytes += 16) state = absorb(state, load<uint64_t>(bytes), load<uint64_t>(bytes + 8));
  if (left <= 8) return absorb(state, load_partial(bytes, left), 0);
  return absorb(state, load<uint64_t>(bytes), load<uint64_t>(bytes + left - 8) >> 8 * (16 - left));
}

// One column's number in the making. Terms are added exactly, and reduced only by value().
class DigestSum {
 public:
  // For a count or a sum.
  void add(uint64_t key_hash, int64_t value) {
    const __int128 product = static_cast<__int128>(static_cast<int64_t>(key_hash | 1)) * value;
    low_ += static_cast<uint64_t>(product);
    high_ += static_cast<int64_t>(product >> 64);
  }

  // For each item of a list.
  void add_item(uint64_t key_hash, uint64_t item_hash) { low_ += fold(key_hash ^ 0x8ebc'6af0'9c88'c6e3, item_hash); }

  DigestSum& operator+=(const DigestSum& other) {
    low_ += other.low_;
    high_ += other.high_;
    return *this;
  }

  uint64_t value() const;

 private:
  __int128 low_ = 0;
  __int128 high_ = 0;  // in units of 2^64
};

Digest finish_digest(const std::vector<DigestSum>& sums);

// Adds a shard's digest to `total`, which may start empty.
void add_digest(Digest& total, const Digest& shard);

}  // namespace millrace::generator
