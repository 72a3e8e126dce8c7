// The whole flow job, from a file to synced parts, over processes x threads x partitions.

#include "bench/micro/support.h"
#include "engine/base/machine.h"
#include "engine/run/run.h"

namespace millrace::micro {
namespace {

void run_flow(benchmark::State& state) {
  static const Dataset dataset("flow", "--rows 1M --keys 100k");
  const testing::TempFolder folder;
  RunRequest request;
  request.spec.input = dataset.rules();
  request.inputs = {dataset.folder()};
  request.tuning.scratch = default_scratch_folder();
  request.tuning.processes = state.range(0);
  request.tuning.threads = state.range(1);
  request.spec.output.partitions = state.range(2);
  const auto kernel = flow_kernel();
  int runs = 0;
  for ([[maybe_unused]] const auto round : state) {
    request.output = folder / std::to_string(++runs);
    run(*kernel, request);
  }
  report(state, dataset.rows(), dataset.bytes());
}

// The workers are other processes, so only real time means anything.
BENCHMARK(run_flow)
    ->ArgNames({"processes", "threads", "partitions"})
    ->ArgsProduct({benchmark::CreateRange(1, usable_cores(), 2), {1, 2}, {1, 6, 64}})
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace millrace::micro
