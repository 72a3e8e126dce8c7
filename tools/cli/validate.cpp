#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int validate(const Arguments& /*arguments*/) { fail("validate is not built yet"); }

}  // namespace millrace::cli
