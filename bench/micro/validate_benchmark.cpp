#include <algorithm>

#include "bench/micro/support.h"
#include "bench/reference/job.h"
#include "bench/validate/validate.h"

namespace millrace {
namespace {

// Checks a right output of a dataset against its digest. Lines in order of total need the search for repeated keys,
// and a separator other than the tab needs the slow path.
void validate(benchmark::State& state, const char* name, SortOrder sort, char separator) {
  const micro::Dataset dataset(name, "--rows 1M --keys 1M");
  const testing::TempFolder folder;
  JobSpec job;
  job.input = dataset.rules();
  job.output.sort = sort;
  reference::run_job(job, {dataset.folder()}, folder / "parts", false);
  std::string text = read_file(folder / "parts/part-r-00000");
  std::ranges::replace(text, '\t', separator);
  const std::string output = folder.write("output", text);

  Validator validator = Validator::from_dataset({dataset.folder()});
  int64_t lines = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Verdict verdict = validator.check(output);
    if (!verdict.right) return state.SkipWithError(verdict.cause.c_str());
    lines = static_cast<int64_t>(verdict.lines);
  }
  micro::report(state, lines, std::ssize(text));
}

// A fixed count, since finding one would run the reference many times over.
void measure(benchmark::internal::Benchmark* run) { run->Iterations(20)->UseRealTime()->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(validate, flow, "flow-short", SortOrder::key, '\t')->Apply(measure);
BENCHMARK_CAPTURE(validate, flow_by_total, "flow-short", SortOrder::total, '\t')->Apply(measure);
BENCHMARK_CAPTURE(validate, flow_with_commas, "flow-short", SortOrder::key, ',')->Apply(measure);
BENCHMARK_CAPTURE(validate, access, "access", SortOrder::key, '\t')->Apply(measure);
BENCHMARK_CAPTURE(validate, call, "call", SortOrder::key, '\t')->Apply(measure);

}  // namespace
}  // namespace millrace
