#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int report(const Arguments& /*arguments*/) { fail("report is not built yet"); }

}  // namespace millrace::cli
