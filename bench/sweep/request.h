#pragma once

#include "bench/sweep/suite.h"
#include "engine/base/options.h"

namespace millrace::bench {

// The parsed command line of `millrace sweep`.
Options parse_sweep_options(const Arguments& arguments);

// The suite that the command line names or spells out, with its other options laid over it.
Suite read_request(const Options& options);

}  // namespace millrace::bench
