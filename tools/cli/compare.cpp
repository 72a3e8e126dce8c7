#include "bench/report/compare.h"

#include "engine/base/error.h"
#include "engine/base/options.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int compare(const Arguments& arguments) {
  Options options(
      "millrace compare OLD NEW [OPTION]...\n\n"
      "Compares two sweeps' folders, setting by setting. Exits 1 if one is slower past the threshold, or no longer ok.",
      "  millrace compare before after\n"
      "  millrace compare before after --threshold 10%\n");
  options.add_value("threshold", "SHARE", "the slowdown to allow (default 5%)");
  options.parse(arguments);
  const Arguments& folders = options.operands();
  if (folders.size() != 2) fail("compare takes the folders of two sweeps, as in: millrace compare OLD NEW");
  const auto threshold = options.text("threshold");
  return bench::compare_sweeps(folders[0], folders[1],
                               threshold ? bench::parse_threshold(*threshold) : bench::kDefaultThreshold)
             ? 1
             : 0;
}

}  // namespace millrace::cli
