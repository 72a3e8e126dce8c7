#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int compare(const Arguments& /*arguments*/) { fail("compare is not built yet"); }

}  // namespace millrace::cli
