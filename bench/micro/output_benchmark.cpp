// One thread takes combined keys towards the output: it formats their lines, picks their parts and sorts them.

#include <fmt/format.h>

#include "bench/micro/support.h"
#include "engine/reduce/range_sorter.h"
#include "engine/shuffle/partitioner.h"

namespace millrace::micro {
namespace {

// Keeps a batch of lines, and does nothing with them.
class BareOutput final : public Output {
 public:
  using Output::clear;
  using Output::lines;

  explicit BareOutput(size_t most_lines) : Output(most_lines) {}
  std::span<char> read_list() override { return {}; }
};

// The argument is the most digits in a sum.
void format_lines(benchmark::State& state) {
  constexpr size_t kLines = 4096;
  struct Row {
    Key key;
    Word up;
    Word down;
  };
  const std::vector<uint64_t> sums = numbers_of_mixed_length(2 * kLines, static_cast<int>(state.range(0)));
  std::vector<Row> rows;
  for (const Key& key : phone_keys(kLines, kLines))
    rows.push_back({key, sums[rows.size()], sums[kLines + rows.size()]});
  const GroupBatch groups{&rows.front().key.head, sizeof(Row) / sizeof(Word), kLines};
  const auto kernel = flow_kernel();
  BareOutput out(kLines);
  for ([[maybe_unused]] const auto round : state) {
    out.clear();
    kernel->reduce(groups, out);
  }
  report(state, std::ssize(out.lines()));
}

BENCHMARK(format_lines)->ArgName("digits")->Arg(7)->Arg(18);

// The argument is the number of prefixes; without any, Hadoop's hash picks among 64 parts.
void partition(benchmark::State& state) {
  constexpr size_t kKeys = 100'000;
  const auto prefixes = static_cast<size_t>(state.range(0));
  OutputShape shape;
  for (const Key& key : phone_keys(prefixes, prefixes)) shape.prefixes.emplace_back(key.bytes().substr(0, 5));
  shape.partitions = prefixes > 0 ? prefixes + 1 : 64;
  const auto kernel = flow_kernel();
  const Partitioner partitioner(shape, *kernel);
  const std::vector<Key> keys = phone_keys(kKeys, kKeys);
  for ([[maybe_unused]] const auto round : state) {
    for (const Key& key : keys) benchmark::DoNotOptimize(partitioner(key.bytes()));
  }
  report(state, kKeys);
}

BENCHMARK(partition)->ArgName("prefixes")->Arg(0)->Arg(5)->Arg(1000);

// One range of line records, as reduce tasks leave it.
std::vector<Extent> write_range(Store& store, size_t lines, SortOrder sort, std::string_view key_prefix) {
  RunWriter runs(store, 1, size_t{4} << 20, false);
  const std::vector<Key> keys = phone_keys(lines, lines);
  const std::vector<uint64_t> totals = numbers_of_mixed_length(lines, 7);
  std::array<char, 4 * kPadding> text{};
  for (size_t i = 0; i < lines; ++i) {
    OutputLine line;
    line.text = {text.data(), fmt::format_to(text.data(), "{}{}\t{}\n", key_prefix, keys[i].bytes(), totals[i])};
    line.key_size = key_prefix.size() + keys[i].size();
    char* room = runs.reserve(0, LineRecord::most_bytes(line));
    runs.commit(0, LineRecord::write(room, line, {1, sort}, 0, static_cast<int64_t>(totals[i])));
  }
  return runs.finish();
}

// The argument is the number of lines in the range.
void sort_lines(benchmark::State& state, SortOrder sort, const char* key_prefix) {
  Store store = memory_store();
  const std::vector<Extent> runs = write_range(store, state.range(0), sort, key_prefix);
  RunReader reader(store, runs, 0, 1);
  RangeSorter sorter(true);
  for ([[maybe_unused]] const auto round : state) sorter.sort(reader, 0);
  report(state, std::ssize(sorter));
}

void for_each_range_size(benchmark::internal::Benchmark* run) {
  run->ArgName("lines")->Arg(10'000)->Arg(300'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(sort_lines, by_key, SortOrder::key, "")->Apply(for_each_range_size);
BENCHMARK_CAPTURE(sort_lines, by_long_key, SortOrder::key, "https://www.example.com/user/")->Apply(for_each_range_size);
BENCHMARK_CAPTURE(sort_lines, by_total, SortOrder::total, "")->Apply(for_each_range_size);

}  // namespace
}  // namespace millrace::micro
