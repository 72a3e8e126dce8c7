#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int sweep(const Arguments& /*arguments*/) { fail("sweep is not built yet"); }

}  // namespace millrace::cli
