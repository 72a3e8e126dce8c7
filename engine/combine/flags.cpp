#include "engine/combine/flags.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/combine/flags.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

size_t list_flags(const uint32_t* flags, size_t count, uint32_t wanted, uint32_t* positions) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<uint32_t, 16> d;
  const hn::RebindToSigned<decltype(d)> ordered;
  auto places = hn::Iota(ordered, 0);
  size_t found = 0;
  for (size_t at = 0; at < count; at += hn::Lanes(d)) {
    const auto inside = hn::RebindMask(d, hn::Lt(places, hn::Set(ordered, static_cast<int32_t>(count))));
    const auto chosen = hn::And(hn::Eq(hn::LoadU(d, flags + at), hn::Set(d, wanted)), inside);
    hn::StoreU(hn::Compress(hn::BitCast(d, places), chosen), d, positions + found);
    found += hn::CountTrue(d, chosen);
    places = hn::Add(places, hn::Set(ordered, static_cast<int32_t>(hn::Lanes(d))));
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
