#include "bench/validate/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "bench/csv.h"
#include "bench/validate/validate.h"
#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/quantity.h"
#include "engine/input/sources.h"
#include "generator/manifest.h"

namespace millrace::validation {
namespace {

constexpr uint64_t kLeastMemory = 1 << 20;

void check_usage(const Options& options) {
  if (options.operands().empty()) fail("no OUTPUT given; put it first, as in: millrace validate out --dataset data");
  const auto is_given = [&](const char* name) { return options.has(name); };
  if (std::ranges::count_if(std::array{"dataset", "input", "expected"}, is_given) != 1) {
    fail("say what is right with one of --dataset DIR, --job JOB --input INPUT, or --job JOB --expected OTHER");
  }
  if (!options.has("dataset") && !options.has("job"))
    fail("--input and --expected need --job flow, access, call or group");
  // Alone, an output that is not there is more likely a slip than an answer.
  if (options.operands().size() == 1) list_sources(options.operands());
}

// A dataset knows its job, so options that say otherwise are refused rather than ignored.
void check_dataset_usage(const Options& options) {
  for (const char* name :
       {"separator", "header", "key", "up", "down", "caller", "count", "sum", "min", "max", "list"}) {
    if (options.has(name)) fail("a dataset records the answer of its own job; for --{}, use --job and --input", name);
  }
  const std::string folder = options.list("dataset").front();
  const auto declared = generator::read_manifest(folder).job;
  if (const auto job = options.text("job"); job && declared && *job != declared->name()) {
    fail("{0} records the answer of the {1} job; for another, use --input {0}", escape(folder), declared->name());
  }
}

Demands read_demands(const Options& options) {
  Demands demands = Demands::all_of(read_output_shape(options));
  demands.partitioned = options.has("partitioner") || options.has("partitions");
  if (!options.has("partitions")) demands.partitions.reset();
  if (!options.has("sort") && !options.has("top")) demands.sort.reset();
  return demands;
}

Validator make_validator(const Options& options) {
  const ValidatorLimits limits{options.size("memory", kLeastMemory).value_or(0), options.text("scratch").value_or("")};
  if (options.has("dataset")) {
    check_dataset_usage(options);
    return Validator::from_dataset(options.list("dataset"), limits);
  }
  const JobSpec job = read_job_spec(parse_job_kind(*options.text("job")), options);
  if (options.has("input")) return Validator::from_input(job, options.list("input"), limits);
  return Validator::from_output(job, *options.text("expected"), limits);
}

std::string format_row(const std::string& output, size_t width, const Verdict& verdict) {
  return fmt::format("{:<{}}  {}  {}\n", escape(output), width, verdict.right ? "right" : "WRONG",
                     verdict.right ? counted(verdict.lines, "key") : verdict.cause);
}

std::string format_differences(const Verdict& verdict) {
  std::string text;
  for (const Difference& difference : verdict.differences) text += "  " + describe(difference) + "\n";
  const uint64_t more = std::reduce(verdict.counts.begin(), verdict.counts.end()) - verdict.differences.size();
  return more > 0 && !text.empty() ? text + fmt::format("  and {} more\n", format_count(more)) : text;
}

std::string csv_header() {
  std::string text = "output,verdict,lines";
  for (size_t kind = 0; kind < kFaultKinds; ++kind) text.append(",").append(fault_name(static_cast<Fault>(kind)));
  return text + ",cause,first_difference\n";
}

std::string csv_row(const std::string& output, const Verdict& verdict) {
  const std::string first = verdict.differences.empty() ? "" : describe(verdict.differences.front());
  return fmt::format("{},{},{},{},{},{}\n", csv_cell(output), verdict.right ? "right" : "wrong", verdict.lines,
                     fmt::join(verdict.counts, ","), csv_cell(verdict.cause), csv_cell(first));
}

}  // namespace

void add_validate_options(Options& options) {
  options.add_list("dataset", "DIR...", "check against a generated dataset's digest; give all its shards", true)
      .add_value("job", "JOB", "flow, access, call or group; for --input and --expected")
      .add_list("input", "INPUT...", "check against the reference's answer for this input", true)
      .add_value("expected", "OTHER", "check against another output")
      .add_value("csv", "FILE", "also write a row for each output to this file")
      .add_value("memory", "SIZE", "for finding repeated and faulty keys (default: half of what is free)")
      .add_value("scratch", "DIR", "for the reference's answer and unpacked outputs (default: $TMPDIR or /var/tmp)");
  add_answer_options(options);
  add_field_options(options);
}

bool grade(const Options& options) {
  check_usage(options);
  const Demands demands = read_demands(options);
  Validator validator = make_validator(options);
  const Arguments& outputs = options.operands();
  size_t width = 0;
  for (const std::string& output : outputs) width = std::max(width, escape(output).size());

  size_t right = 0;
  std::string csv = csv_header();
  for (const std::string& output : outputs) {
    const Verdict verdict = validator.check(output, demands);
    right += verdict.right ? 1 : 0;
    csv += csv_row(output, verdict);
    try {
      print(format_row(output, width, verdict) + (outputs.size() == 1 ? format_differences(verdict) : ""));
    } catch (const Finished&) {
      // The reader has gone, as in `| head`. The exit status must still tell the verdict.
    }
  }
  if (const auto path = options.text("csv")) replace_file(*path, csv);
  if (outputs.size() > 1) {
    note("{} of {} are right{}", right, outputs.size(),
         right < outputs.size() ? "; validate one alone to list its differences" : "");
  }
  return right == outputs.size();
}

}  // namespace millrace::validation
