#include "bench/sweep/sweep.h"

#include "tools/cli/commands.h"

namespace millrace::cli {

int sweep(const Arguments& arguments) { return bench::run_sweep(arguments) ? 0 : 1; }

}  // namespace millrace::cli
