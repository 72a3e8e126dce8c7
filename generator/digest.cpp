#include "generator/digest.h"

namespace millrace::generator {
namespace {

uint64_t reduce(__int128 number) {
  const __int128 rest = number % kDigestModulus;
  return static_cast<uint64_t>(rest < 0 ? rest + kDigestModulus : rest);
}

}  // namespace

uint64_t DigestSum::value() const {
  constexpr __int128 kHighUnit = (__int128{1} << 64) % kDigestModulus;
  return reduce(reduce(high_) * kHighUnit + reduce(low_));
}

Digest finish_digest(const std::vector<DigestSum>& sums) {
  Digest digest;
  for (const DigestSum& sum : sums) digest.push_back(sum.value());
  return digest;
}

void add_digest(Digest& total, const Digest& shard) {
  total.resize(shard.size());
  for (size_t i = 0; i < shard.size(); ++i) total[i] = reduce(__int128{total[i]} + shard[i]);
}

}  // namespace millrace::generator
