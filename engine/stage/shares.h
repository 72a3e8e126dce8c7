#pragma once

#include <cstdint>
#include <vector>

#include "engine/stage/tasks.h"

namespace millrace::stage {

// Divides the input, in order, into at least one share, of about equal sizes that are at most about `task_size`.
// Settles the layout of each file that it cuts. Any other is read by one task alone, which settles it.
std::vector<InputShare> share_input(const std::vector<Source>& sources, const InputRules& rules, uint64_t task_size);

}  // namespace millrace::stage
