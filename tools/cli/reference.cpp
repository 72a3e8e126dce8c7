#include "bench/reference/job.h"
#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int reference(const Arguments& arguments) {
  Options options(
      "millrace reference JOB INPUT... [-o DIR]\n"
      "Runs flow, access, call or group in plain, slow code, in memory. Its output is what 'millrace run' must match.",
      "  millrace reference flow data\n"
      "  millrace reference call calls.txt --partitions 4 -o expected\n"
      "  millrace reference group --key client --sum bytes --top 20 access.log\n");
  options.add_value("output,o", "DIR", "write part files there (default: stdout)")
      .add_flag("overwrite", "replace an earlier output in DIR");
  add_answer_options(options);
  add_field_options(options);
  options.parse(arguments);
  const Arguments& operands = options.operands();
  if (operands.size() < 2)
    fail("reference needs a job and an input (- for stdin), as in: millrace reference flow data");
  reference::run_job(read_job_spec(parse_job_kind(operands[0]), options), {operands.begin() + 1, operands.end()},
                     options.text("output"), options.has("overwrite"));
  return 0;
}

}  // namespace millrace::cli
