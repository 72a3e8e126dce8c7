// One thread adds flow's pairs to a combine table, from one that fits the first-level cache to one that fits none.

#include <algorithm>

#include "bench/micro/support.h"
#include "engine/combine/table.h"

namespace millrace::micro {
namespace {

constexpr size_t kFewestPairs = 1 << 20;

// The argument is the number of keys. A table that starts empty also pays for its rows; it keeps its memory.
void combine(benchmark::State& state, bool starts_empty) {
  const auto distinct = static_cast<size_t>(state.range(0));
  const std::vector<Key> keys = phone_keys(std::max(distinct, kFewestPairs), distinct);
  const auto kernel = flow_kernel();
  Store store = memory_store();
  CombineTable table(*kernel, store, distinct, true);
  PairColumns pairs(kernel->shape().emitted_words);
  std::ranges::fill(pairs.values, 1);
  const auto add_all = [&] {
    for (size_t first = 0; first < keys.size(); first += PairSink::kCapacity) {
      const size_t count = std::min(PairSink::kCapacity, keys.size() - first);
      std::copy_n(&keys[first], count, pairs.keys.begin());
      table.add(pairs, count);
    }
  };
  add_all();
  for ([[maybe_unused]] const auto round : state) {
    if (starts_empty) table.clear();
    add_all();
  }
  if (table.size() != distinct) state.SkipWithError("the table has a wrong number of keys");
  report(state, std::ssize(keys));
}

void for_each_key_count(benchmark::internal::Benchmark* run) {
  run->ArgName("keys")->RangeMultiplier(10)->Range(100, 10'000'000)->Iterations(5)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(combine, filled, false)->Apply(for_each_key_count);
BENCHMARK_CAPTURE(combine, from_empty, true)->Apply(for_each_key_count);

}  // namespace
}  // namespace millrace::micro
