#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <vector>

#include "engine/base/machine.h"

namespace millrace::validation {

// Calls `task` with each index below `count`, on all cores. An exception ends the rest early, and is thrown here.
inline void for_each_in_parallel(size_t count, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const size_t threads = count > 1 ? std::min<size_t>(count, usable_cores()) : 1;
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace millrace::validation
