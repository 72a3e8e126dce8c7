#include "bench/report/report.h"

#include "engine/base/error.h"
#include "engine/base/options.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int report(const Arguments& arguments) {
  Options options(
      "millrace report DIR\n\n"
      "Prints a sweep's results, and writes results.csv, report.md and report.html again from its results.json.",
      "  millrace report scaling\n");
  options.parse(arguments);
  if (options.operands().size() != 1) fail("report takes the folder of one sweep, as in: millrace report DIR");
  const std::string& folder = options.operands().front();
  bench::publish_report(bench::load_results(folder), folder);
  return 0;
}

}  // namespace millrace::cli
