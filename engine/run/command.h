#pragma once

#include <string>
#include <vector>

#include "engine/base/options.h"
#include "engine/jobs/spec.h"
#include "engine/run/run.h"
#include "millrace/kernel.h"

// The command line that `millrace run` and a user's own job share.
namespace millrace {

void add_run_options(Options& options);

RunRequest read_run_request(const JobSpec& spec, std::vector<std::string> inputs, const Options& options);

// Writes --stats and prints the summary.
void report_run(const RunRequest& request, const RunStats& stats, const Options& options);

// Runs the job, and reports it.
void run_with_options(const Kernel& kernel, const JobSpec& spec, std::vector<std::string> inputs,
                      const Options& options);

}  // namespace millrace
