#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int reference(const Arguments& /*arguments*/) { fail("reference is not built yet"); }

}  // namespace millrace::cli
