#include "engine/run/command.h"

#include <unistd.h>

#include <filesystem>

#include "engine/base/error.h"
#include "engine/run/report.h"

namespace millrace {
namespace {

// Before any work: a mistyped path should cost neither the run nor an input.
void check_stats_path(const std::string& path, const std::vector<std::string>& inputs,
                      const std::optional<std::string>& output) {
  namespace fs = std::filesystem;
  std::error_code absent;
  for (const std::string& input : fs::is_regular_file(path, absent) ? paths_read(inputs) : Arguments{}) {
    if (fs::equivalent(path, input, absent)) fail("--stats {} is an input; choose another name", escape(path));
  }
  const fs::path folder = fs::absolute(path).parent_path();
  const bool is_in_output =
      output && (fs::absolute(*output) / "").lexically_normal() == (folder / "").lexically_normal();
  if (fs::is_directory(path, absent)) fail_system("write", path, EISDIR);
  if (!is_in_output && access(path.c_str(), W_OK) != 0 && access(folder.c_str(), W_OK) != 0) fail_system("write", path);
}

}  // namespace

void add_run_options(Options& options) {
  options.add_value("output,o", "DIR", "write part files there (default: stdout)")
      .add_flag("overwrite", "replace an earlier output in DIR");
  add_answer_options(options);
  add_tuning_options(options);
  options.add_value("stats", "FILE", "write counters and phase times there, as JSON");
}

RunRequest read_run_request(const JobSpec& spec, std::vector<std::string> inputs, const Options& options) {
  RunRequest request{spec, std::move(inputs), options.text("output"), options.has("overwrite"), read_tuning(options)};
  if (const auto path = options.text("stats")) check_stats_path(*path, request.inputs, request.output);
  return request;
}

void report_run(const RunRequest& request, const RunStats& stats, const Options& options) {
  if (const auto path = options.text("stats")) replace_file(*path, stats_json(request, stats));
  print_summary(request, stats);
}

void run_with_options(const Kernel& kernel, const JobSpec& spec, std::vector<std::string> inputs,
                      const Options& options) {
  const RunRequest request = read_run_request(spec, std::move(inputs), options);
  report_run(request, run(kernel, request), options);
}

int run_kernel(const Kernel& kernel, int argc, char** argv) {
  const std::string name = std::filesystem::path(argv[0]).filename();
  return run_program(argc, argv, [&](const Arguments& arguments) {
    Options options(
        fmt::format("{} INPUT... [-o DIR]\nA MapReduce job. An INPUT is a file, a folder or - for stdin.", name),
        fmt::format("  {0} input.txt --top 10\n  {0} logs --processes 4 --partitions 8 -o out\n", name));
    add_run_options(options);
    options.add_value("header", "N", "leading lines to pass over in each file (default 0)");
    options.parse(arguments);
    if (options.operands().empty()) fail("no input given; name a file, a folder or - for stdin");
    run_with_options(kernel, read_job_spec(JobKind::lines, options), options.operands(), options);
    return 0;
  });
}

}  // namespace millrace
