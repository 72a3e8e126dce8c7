#pragma once

#include <cstdint>
#include <string>

namespace millrace {

// Both respect the limits of this process's cgroups, version 1 or 2. Tests give a `root` that stands in for "/".

// Cores in the CPU affinity mask, at most the CPU quota rounded up.
unsigned usable_cores(const std::string& root = "");

// Bytes that can be taken without swapping or being killed.
uint64_t available_memory(const std::string& root = "");

}  // namespace millrace
