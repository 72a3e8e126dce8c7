#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/jobs/spec.h"
#include "millrace/kernel.h"

namespace millrace {

// Text.hashCode() of Hadoop.
uint32_t hadoop_hash(std::string_view key);

// Picks a key's output part: by prefix if the user asked for that, else by the job's own partitioner or Hadoop's hash.
class Partitioner {
 public:
  Partitioner(const OutputShape& shape, const Kernel& kernel);

  uint32_t operator()(std::string_view key) const;

 private:
  struct Prefix {
    std::string bytes;
    uint32_t partition;  // of the first in the user's list that every key with these bytes matches
    int32_t parent;      // the longest other prefix that this one starts with, or -1
  };

  uint32_t by_prefix(std::string_view key) const;

  uint32_t partitions_;
  std::vector<Prefix> prefixes_;  // sorted, since a list may have thousands
  const Kernel* own_;
};

}  // namespace millrace
