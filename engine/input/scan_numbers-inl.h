// Plain whole numbers, from padded text. Compiled once for each vector target.
#if defined(MILLRACE_SCAN_NUMBERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MILLRACE_SCAN_NUMBERS_INL_H
#undef MILLRACE_SCAN_NUMBERS_INL_H
#else
#define MILLRACE_SCAN_NUMBERS_INL_H
#endif

#include <algorithm>
#include <string_view>

#include "engine/input/scan_bits-inl.h"
#include "millrace/key.h"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

inline constexpr int64_t kUnread = INT64_MIN;

// One to eight digits as the values of a word's last bytes.
HWY_INLINE uint64_t digit_values(const char* text, size_t count) {
  return (load<uint64_t>(text) ^ 0x3030303030303030) << (64 - 8 * count);
}

HWY_INLINE uint64_t non_digits(uint64_t values) {
  return (values | (values + 0x7676767676767676)) & 0x8080808080808080;
}

HWY_INLINE bool is_three_digits(std::string_view field) {
  return (non_digits(digit_values(field.data(), 3)) | (field.size() ^ 3)) == 0;
}

// For the numbers that the vector step leaves: long ones and negative ones. False if this is no plain number.
inline bool read_number(std::string_view field, bool is_signed, int64_t& number) {
  const bool negative = is_signed && field.starts_with('-');
  field.remove_prefix(negative ? 1 : 0);
  if (field.empty() || field.size() > 18) return false;
  uint64_t value = 0;
  uint64_t faults = 0;
  for (size_t taken = (field.size() - 1) % 8 + 1; !field.empty(); field.remove_prefix(taken), taken = 8) {
    const uint64_t digits = digit_values(field.data(), taken);
    faults |= non_digits(digits);
    const uint64_t twos = (digits * (10 * 256 + 1) >> 8) & 0x00ff00ff00ff00ff;
    const uint64_t fours = (twos * (100 * 65536 + 1) >> 16) & 0x0000ffff0000ffff;
    value = value * 100'000'000 + (fours * ((uint64_t{10'000} << 32) + 1) >> 32);
  }
  number = static_cast<int64_t>(negative ? -value : value);
  return faults == 0;
}

// Turns each word of raw bytes into its number, or kUnread. True if all were one to eight digits.
HWY_INLINE bool convert_eight_digits(int64_t* HWY_RESTRICT numbers, uint16_t* HWY_RESTRICT lengths, size_t lines) {
  const hn::Repartition<uint64_t, ByteTag> d64;
  const hn::Repartition<uint32_t, ByteTag> d32;
  const hn::Repartition<uint16_t, ByteTag> d16;
  const hn::Rebind<uint32_t, decltype(d64)> half_width;
  const hn::Rebind<uint16_t, decltype(d64)> quarter_width;
  const ByteTag d8;
  auto* words = reinterpret_cast<uint64_t*>(numbers);
  std::fill_n(words + lines, hn::Lanes(d64), '0');
  std::fill_n(lengths + lines, hn::Lanes(d64), 1);
  auto all_faults = hn::Zero(d64);
  for (size_t line = 0; line < lines; line += hn::Lanes(d64)) {
    const auto length = hn::PromoteTo(d64, hn::PromoteTo(half_width, hn::LoadU(quarter_width, lengths + line)));
    const auto spare = hn::Sub(hn::Set(d64, 8), length);
    const auto shift = hn::ShiftLeft<3>(hn::And(spare, hn::Set(d64, 7)));
    const auto digits = hn::Xor(hn::LoadU(d64, words + line), hn::BitCast(d64, hn::Set(d8, '0'))) << shift;
    const auto faults =
        hn::Or(hn::BitCast(d64, hn::SaturatedSub(hn::BitCast(d8, digits), hn::Set(d8, 9))), hn::ShiftRight<3>(spare));
    const auto twos = hn::ShiftRight<8>(hn::Mul(hn::BitCast(d16, digits), hn::Set(d16, 10 * 256 + 1)));
    const auto fours = hn::ShiftRight<16>(hn::Mul(hn::BitCast(d32, twos), hn::Set(d32, 100 * 65536 + 1)));
    const auto value = hn::Add(hn::MulEven(fours, hn::Set(d32, 10'000)), hn::ShiftRight<32>(hn::BitCast(d64, fours)));
    hn::StoreU(hn::IfThenElse(hn::Eq(faults, hn::Zero(d64)), value, hn::Set(d64, kUnread)), d64, words + line);
    all_faults = hn::Or(all_faults, faults);
  }
  return hn::AllTrue(d64, hn::Eq(all_faults, hn::Zero(d64)));
}

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif  // HWY_TARGET != HWY_SCALAR

#endif
