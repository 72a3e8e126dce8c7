#include "engine/shuffle/partitioner.h"

#include <algorithm>

#include "engine/base/error.h"

namespace millrace {

uint32_t hadoop_hash(std::string_view key) {
  const auto byte = [&](size_t at) { return static_cast<uint32_t>(static_cast<int8_t>(key[at])); };
  uint32_t hash = 1;
  size_t at = 0;
  // Four steps at once shorten the chain of multiplications.
  for (; at + 4 <= key.size(); at += 4) {
    hash = hash * (31 * 31 * 31 * 31) + byte(at) * (31 * 31 * 31) + byte(at + 1) * (31 * 31) + byte(at + 2) * 31 +
           byte(at + 3);
  }
  for (; at < key.size(); ++at) hash = hash * 31 + byte(at);
  return hash;
}

Partitioner::Partitioner(const OutputShape& shape, const Kernel& kernel)
    : partitions_(shape.partitions), own_(kernel.has_partitioner() ? &kernel : nullptr) {
  for (const std::string& bytes : shape.prefixes)
    prefixes_.push_back({bytes, static_cast<uint32_t>(prefixes_.size()), -1});
  std::ranges::sort(prefixes_, {}, &Prefix::bytes);
  for (size_t i = 0; i < prefixes_.size(); ++i) {
    Prefix& prefix = prefixes_[i];
    prefix.parent = static_cast<int32_t>(i) - 1;
    while (prefix.parent >= 0 && !prefix.bytes.starts_with(prefixes_[prefix.parent].bytes)) {
      prefix.parent = prefixes_[prefix.parent].parent;
    }
    if (prefix.parent >= 0) prefix.partition = std::min(prefix.partition, prefixes_[prefix.parent].partition);
  }
}

uint32_t Partitioner::by_prefix(std::string_view key) const {
  const auto after = std::ranges::upper_bound(prefixes_, key, std::less<std::string_view>(), &Prefix::bytes);
  for (ptrdiff_t i = after - prefixes_.begin() - 1; i >= 0; i = prefixes_[i].parent) {
    if (key.starts_with(prefixes_[i].bytes)) return prefixes_[i].partition;
  }
  return prefixes_.size();
}

uint32_t Partitioner::operator()(std::string_view key) const {
  if (!prefixes_.empty()) return by_prefix(key);
  if (own_ == nullptr) return (hadoop_hash(key) & INT32_MAX) % partitions_;
  const uint64_t partition = own_->partition(key, partitions_);
  if (partition >= partitions_) {
    fail("the job's partitioner put {} in part {}, but there are {}; raise --partitions", quote(key), partition,
         partitions_);
  }
  return partition;
}

}  // namespace millrace
