#include "engine/combine/flags.h"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/combine/flags.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
using Tag = hn::CappedTag<uint32_t, 16>;

HWY_INLINE hn::Vec<Tag> chosen_lanes(hn::Mask<Tag> chosen) { return hn::Compress(hn::Iota(Tag(), 0), chosen); }
#else
using Tag = hn::CappedTag<uint32_t, 8>;

// Highway 1.0 has such a table too, but GCC copies it to the stack for every vector.
HWY_INLINE hn::Vec<Tag> chosen_lanes(hn::Mask<Tag> chosen) {
  static constexpr auto kLanesByMask = [] {
    std::array<std::array<uint8_t, 8>, 256> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask) {
      for (unsigned bits = mask, i = 0; bits != 0; bits &= bits - 1) table[mask][i++] = std::countr_zero(bits);
    }
    return table;
  }();
  std::array<uint8_t, 8> mask{};
  hn::StoreMaskBits(Tag(), chosen, mask.data());
  return hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<uint8_t, Tag>(), kLanesByMask[mask[0]].data()));
}
#endif

size_t list_flags(const uint32_t* flags, size_t count, uint32_t wanted, uint32_t* positions) {
  const Tag d;
  size_t found = 0;
  for (size_t at = 0; at < count; at += hn::Lanes(d)) {
    auto chosen = hn::Eq(hn::LoadU(d, flags + at), hn::Set(d, wanted));
    if (count - at < hn::Lanes(d)) chosen = hn::And(chosen, hn::FirstN(d, count - at));
    hn::StoreU(hn::Add(chosen_lanes(chosen), hn::Set(d, at)), d, positions + found);
    found += hn::CountTrue(d, chosen);
  }
  return found;
}

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace millrace {

HWY_EXPORT(list_flags);

size_t list_flags(const uint32_t* flags, size_t count, uint32_t wanted, uint32_t* positions) {
  return HWY_DYNAMIC_DISPATCH(list_flags)(flags, count, wanted, positions);
}

}  // namespace millrace
#endif
