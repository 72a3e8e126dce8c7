#pragma once

#include <memory>

#include "engine/input/rules.h"
#include "millrace/kernel.h"

namespace millrace::jobs {

// Flow, access, call or group, as `rules` says.
std::unique_ptr<Kernel> built_in(const InputRules& rules);

}  // namespace millrace::jobs
