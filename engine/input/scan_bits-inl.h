// From bytes to masks with a bit for each, and from masks to positions. Compiled once for each vector target.
#if defined(MILLRACE_SCAN_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MILLRACE_SCAN_BITS_INL_H
#undef MILLRACE_SCAN_BITS_INL_H
#else
#define MILLRACE_SCAN_BITS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<uint8_t, 64>;

// A bit for each of 64 bytes that is `wanted` or one of `others`.
template <typename... Bytes>
HWY_INLINE uint64_t match(const char* block, char wanted, Bytes... others) {
  const ByteTag d;
  uint64_t bits = 0;
  for (size_t at = 0; at < 64; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const uint8_t*>(block) + at);
    auto found = hn::Eq(bytes, hn::Set(d, static_cast<uint8_t>(wanted)));
    ((found = hn::Or(found, hn::Eq(bytes, hn::Set(d, static_cast<uint8_t>(others))))), ...);
    uint64_t part = 0;
    hn::StoreMaskBits(d, found, reinterpret_cast<uint8_t*>(&part));
    bits |= part << at;
  }
  return bits;
}

// Moves each bit to the next byte, across blocks.
struct Shifter {
  uint64_t carry = 0;

  HWY_INLINE uint64_t operator()(uint64_t bits) {
    const uint64_t shifted = (bits << 1) | carry;
    carry = bits >> 63;
    return shifted;
  }
};

// Lists `first` plus the position of each set bit in `masks`, then perhaps some more positions in the window, and notes
// in `before` how many precede each block. Quickest where a block has at most kUsual bits. Returns the count.
template <size_t kUsual>
HWY_NOINLINE size_t list_bits(const uint64_t* HWY_RESTRICT masks, size_t blocks, uint16_t first,
                              uint16_t* HWY_RESTRICT out, uint16_t* HWY_RESTRICT before) {
  size_t total = 0;
#if HWY_TARGET == HWY_AVX3_DL
  const ByteTag d;
  const hn::FixedTag<uint16_t, std::bit_ceil(kUsual + 1)> wide;
  const hn::Rebind<uint8_t, decltype(wide)> narrow;
  const auto all_places = hn::Iota(d, 0);
  auto base = hn::Set(wide, first);
#endif
  for (size_t block = 0; block < blocks; ++block) {
    const size_t count = hwy::PopCount(masks[block]);
    uint16_t* to = out + total;
    before[block] = total;
    total += count;
#if HWY_TARGET == HWY_AVX3_DL
    HWY_ALIGN uint8_t places[64];
    hn::Store(hn::Compress(all_places, hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(masks + block))), d,
              places);
    hn::StoreU(hn::Add(hn::PromoteTo(wide, hn::Load(narrow, places)), base), wide, to);
    for (size_t done = hn::Lanes(wide); HWY_UNLIKELY(done < count); done += hn::Lanes(wide)) {
      hn::StoreU(hn::Add(hn::PromoteTo(wide, hn::Load(narrow, places + done)), base), wide, to + done);
    }
    base = hn::Add(base, hn::Set(wide, 64));
#else
    // Fixed strides, since a loop that ends with the last bit mispredicts in every block.
    uint64_t bits = masks[block];
    size_t done = 0;
    do {
      for (size_t i = 0; i < kUsual; ++i, bits &= bits - 1) {
        const uint16_t place = first + 64 * block + std::countr_zero(bits);
        *static_cast<volatile uint16_t*>(to + done + i) = place;  // volatile: packing these into a vector is slower
      }
      done += kUsual;
    } while (done < count);
#endif
  }
  return total;
}

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
