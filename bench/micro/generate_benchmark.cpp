#include <benchmark/benchmark.h>

#include "generator/row_maker.h"

namespace millrace::generator {
namespace {

// One thread makes rows and their digest into a buffer that stays in the cache.
void make_rows(benchmark::State& state, const char* dataset, const char* options) {
  constexpr uint64_t kRows = 2048;
  RowMaker maker(Description(dataset), parse_generate_options(split_list(options, ' ')), 1'000'000'000);
  std::vector<char> buffer(kRows * maker.longest_line() + kPadding);
  int64_t rows = 0;
  int64_t bytes = 0;
  for ([[maybe_unused]] const auto round : state) {
    bytes += maker.write(rows, kRows, buffer.data()) - buffer.data();
    rows += kRows;
  }
  state.SetItemsProcessed(rows);
  state.SetBytesProcessed(bytes);
}

BENCHMARK_CAPTURE(make_rows, flow, "flow", "--keys 100k");
BENCHMARK_CAPTURE(make_rows, flow_bad_lines, "flow", "--keys 100k --bad-lines 1%");
BENCHMARK_CAPTURE(make_rows, flow_short, "flow-short", "--keys 10M");
BENCHMARK_CAPTURE(make_rows, access, "access", "--keys 1M --skew zipf:1");
BENCHMARK_CAPTURE(make_rows, apache, "apache", "--keys 1M");
BENCHMARK_CAPTURE(make_rows, call, "call", "--keys 100M");

}  // namespace
}  // namespace millrace::generator
