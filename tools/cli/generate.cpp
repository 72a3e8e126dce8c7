#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int generate(const Arguments& /*arguments*/) { fail("generate is not built yet"); }

}  // namespace millrace::cli
