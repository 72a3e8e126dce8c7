#include "bench/validate/grading.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int validate(const Arguments& arguments) {
  Options options(
      "millrace validate OUTPUT... --dataset DIR...\n"
      "       millrace validate OUTPUT... --job JOB --input INPUT...\n"
      "       millrace validate OUTPUT... --job JOB --expected OTHER\n\n"
      "Tells whether each OUTPUT, a file or a folder of parts from any system, is the job's right answer.\n"
      "Parts and order are checked only if --partitions, --partitioner, --sort or --top is given.\n"
      "Exit status: 0 all right, 1 some wrong, 2 trouble.",
      "  millrace validate out --dataset data\n"
      "  millrace validate out --dataset data --partitioner prefix --sort total\n"
      "  millrace validate duckdb.csv --job access --input access.log\n"
      "  millrace validate homework/* --job flow --expected solution --csv marks.csv\n");
  validation::add_validate_options(options);
  options.parse(arguments);
  return validation::grade(options) ? 0 : 1;
}

}  // namespace millrace::cli
