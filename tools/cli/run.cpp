#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int run(const Arguments& /*arguments*/) { fail("run is not built yet"); }

}  // namespace millrace::cli
