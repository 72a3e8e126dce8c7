#include "engine/base/error.h"
#include "engine/jobs/built_in.h"
#include "engine/run/command.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int run(const Arguments& arguments) {
  Options options(
      "millrace run JOB INPUT... [-o DIR]\n"
      "An INPUT is a file (plain, .gz, .bz2 or .zst), a folder, or - for stdin. The jobs:\n"
      "  flow     bytes up, down and in all for each phone\n"
      "  access   requests from each address\n"
      "  call     the callers of each number\n"
      "  group    --count, --sum, --min, --max and --list for each --key",
      "  millrace run flow data -o out\n"
      "  millrace run flow phone.log --partitioner prefix --sort total -o out\n"
      "  millrace run access access.log.gz --top 10\n"
      "  millrace run group --key client --count --sum bytes --top 20 access.log\n");
  add_run_options(options);
  add_field_options(options);
  options.parse(arguments);
  const Arguments& operands = options.operands();
  if (operands.size() < 2) fail("run needs a job and an input (- for stdin), as in: millrace run flow data");
  const JobSpec spec = read_job_spec(parse_job_kind(operands[0]), options);
  run_with_options(*jobs::built_in(spec.input), spec, {operands.begin() + 1, operands.end()}, options);
  return 0;
}

}  // namespace millrace::cli
