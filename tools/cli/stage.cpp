#include "engine/base/error.h"
#include "engine/stage/job.h"
#include "tools/cli/commands.h"
#include "tools/spark/shards.h"

namespace millrace::cli {
namespace {

int drive_job(const Arguments& arguments) {
  Options options(
      "spark-submit millrace_spark.py run JOB INPUT... -o DIR [--millrace PATH]\n"
      "As 'millrace run', on a cluster whose machines all mount the inputs and DIR. --processes, --threads,\n"
      "--memory and --scratch are for each task, and by default follow spark.task.cpus and Spark's local folders.",
      "  spark-submit millrace_spark.py run flow /shared/data --partitions 64 -o /shared/out\n");
  stage::add_job_options(options);
  options.parse(arguments);
  stage::drive_job(options);
  return 0;
}

int drive_dataset(const Arguments& arguments) {
  Options options(
      "spark-submit millrace_spark.py generate DATASET -o DIR [--millrace PATH]\n"
      "As 'millrace generate', on a cluster whose machines all mount DIR. --files is for each task.",
      "  spark-submit millrace_spark.py generate flow --size 1TB -o /shared/data\n");
  stage::add_dataset_options(options);
  options.parse(arguments);
  stage::drive_dataset(options);
  return 0;
}

}  // namespace

int stage(const Arguments& arguments) {
  if (!arguments.empty() && arguments[0] == "run") return drive_job({arguments.begin() + 1, arguments.end()});
  if (!arguments.empty() && arguments[0] == "generate") return drive_dataset({arguments.begin() + 1, arguments.end()});
  Options options(
      "millrace stage STEP\n"
      "The steps that millrace_spark.py runs. They exchange opaque frames on stdin and stdout.\n"
      "  run, generate   on the driver: print the tasks, wait for their reports, commit the output\n"
      "  map             a share of the input to blocks, each addressed to a reduce task\n"
      "  reduce          blocks to part files\n"
      "  shard           a slice of a dataset",
      "  millrace stage run --help\n"
      "  spark-submit millrace_spark.py run flow /shared/data -o /shared/out\n");
  options.add_value("cores", "N", "cores that this task may use (default 1)");
  options.parse(arguments);
  const unsigned cores = options.count("cores", 1, 1024).value_or(1);
  const std::string step = options.operands().size() == 1 ? options.operands()[0] : "";
  if (step == "map") {
    stage::run_map_task(cores);
  } else if (step == "reduce") {
    stage::run_reduce_task(cores);
  } else if (step == "shard") {
    stage::run_shard_task(cores);
  } else {
    fail("stage takes run, generate, map, reduce or shard; see 'millrace stage --help'");
  }
  return 0;
}

}  // namespace millrace::cli
