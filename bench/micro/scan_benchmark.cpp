// One thread turns text into records, on each vector target. The text is in memory, and mapped already.

#include <fmt/format.h>

#include "bench/micro/support.h"
#include "engine/input/numbers.h"
#include "engine/input/scanner.h"
#include "engine/input/settle.h"

namespace millrace::micro {
namespace {

// The argument is a place in vector_targets().
void on_each_target(benchmark::internal::Benchmark* run) {
  run->ArgName("target")->DenseRange(0, static_cast<int>(vector_targets().size()) - 1);
}

void time_scan(benchmark::State& state, std::string_view text, JobKind job, const Layout& layout) {
  const std::string target = vector_targets().at(state.range(0));
  use_vector_target(target);
  state.SetLabel(target);
  Scanner scanner(job);
  scanner.set_layout(layout);
  int64_t records = 0;
  for ([[maybe_unused]] const auto round : state) {
    records = 0;
    for (std::string_view rest = text; !rest.empty(); records += static_cast<int64_t>(scanner.records().size)) {
      scanner.scan(rest);
    }
  }
  report(state, records, std::ssize(text));
}

void scan_fields(benchmark::State& state, const char* name, const char* options) {
  const Dataset dataset(name, options);
  TextStream stream(list_sources({dataset.file()}).front());
  time_scan(state, read_file(dataset.file()), dataset.rules().job, settle_layout(stream, dataset.rules(), name));
}

// Finding the lines is the least that any job does, so this is the limit for all of them.
void scan_lines(benchmark::State& state, const char* name, const char* options) {
  time_scan(state, read_file(Dataset(name, options).file()), JobKind::lines, Layout());
}

BENCHMARK_CAPTURE(scan_lines, flow, "flow", "--size 8M")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_lines, flow_short, "flow-short", "--size 8M")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_fields, flow, "flow", "--size 8M")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_fields, flow_bad_lines, "flow", "--size 8M --bad-lines 1%")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_fields, flow_short, "flow-short", "--size 8M")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_fields, access, "access", "--size 8M")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_fields, apache, "apache", "--size 8M")->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_fields, call, "call", "--size 8M")->Apply(on_each_target);

constexpr size_t kNumbers = 100'000;

// The vector path, on lines of a one-letter key and a number.
void scan_numbers(benchmark::State& state, int most_digits) {
  std::string text;
  for (const uint64_t number : numbers_of_mixed_length(kNumbers, most_digits)) text += fmt::format("k\t{}\n", number);
  Layout layout;
  layout.splitting = Splitting::character;
  layout.separator = '\t';
  layout.keys.push_back(1);
  layout.numbers.push_back(2);
  layout.min_fields = 2;
  time_scan(state, text, JobKind::group, layout);
}

BENCHMARK_CAPTURE(scan_numbers, up_to_8_digits, 8)->Apply(on_each_target);
BENCHMARK_CAPTURE(scan_numbers, up_to_18_digits, 18)->Apply(on_each_target);

// The path of lines that are not plain.
void parse_numbers(benchmark::State& state, const char* suffix) {
  std::vector<std::string> texts;
  for (const uint64_t number : numbers_of_mixed_length(kNumbers, 8)) texts.push_back(std::to_string(number) + suffix);
  for ([[maybe_unused]] const auto round : state) {
    for (const std::string& text : texts) {
      int64_t value = 0;
      if (parse_number(text, value) != NumberFault::none) return state.SkipWithError("a number was refused");
      benchmark::DoNotOptimize(value);
    }
  }
  report(state, kNumbers);
}

BENCHMARK_CAPTURE(parse_numbers, plain, "");
BENCHMARK_CAPTURE(parse_numbers, with_point, ".0");
BENCHMARK_CAPTURE(parse_numbers, with_exponent, ".5E+03");

}  // namespace
}  // namespace millrace::micro
