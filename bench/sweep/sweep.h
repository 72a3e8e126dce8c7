#pragma once

#include "engine/base/program.h"

namespace millrace::bench {

// All of `millrace sweep`. Returns whether no setting was wrong, failed, timed out or was slower than the baseline.
bool run_sweep(const Arguments& arguments);

}  // namespace millrace::bench
