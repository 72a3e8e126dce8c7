#include "bench/micro/support.h"

#include <algorithm>
#include <random>

#include "engine/base/console.h"
#include "engine/jobs/built_in.h"
#include "engine/jobs/spec.h"
#include "generator/generate.h"

namespace millrace::micro {

Dataset::Dataset(const std::string& name, std::string_view options) {
  set_quiet(true);
  generator::GenerateOptions request = generator::parse_generate_options(split_list(options, ' '));
  request.folder = folder();
  const generator::Manifest manifest = generator::generate(name, request);
  rules_.job = parse_job_kind(manifest.job.value().name());
  rules_.skip_bad_lines = manifest.bad_lines > 0;
  rows_ = static_cast<int64_t>(manifest.rows);
  bytes_ = static_cast<int64_t>(manifest.bytes);
}

std::vector<Key> phone_keys(size_t count, size_t distinct) {
  constexpr uint64_t kFirstPhone = 13'000'000'000;
  constexpr uint64_t kPhones = 6'000'000'000;
  std::vector<Key> keys(count);
  std::array<char, kPadding> text{};
  for (size_t i = 0; i < count; ++i) {
    const uint64_t phone = kFirstPhone + i % distinct * (kPhones / distinct);
    keys[i] = Key::of_padded({text.data(), fmt::format_to(text.data(), "{}", phone)});
  }
  std::ranges::shuffle(keys, std::mt19937_64(count));
  return keys;
}

std::vector<uint64_t> numbers_of_mixed_length(size_t count, int most_digits) {
  std::mt19937_64 random(count);
  std::vector<uint64_t> numbers(count);
  for (uint64_t& number : numbers) {
    uint64_t least = 1;
    for (uint64_t zeros = random() % most_digits; zeros > 0; --zeros) least *= 10;
    number = least + random() % (9 * least);
  }
  return numbers;
}

std::unique_ptr<Kernel> flow_kernel() {
  InputRules rules;
  rules.job = JobKind::flow;
  return jobs::built_in(rules);
}

void report(benchmark::State& state, int64_t items, int64_t bytes) {
  state.SetItemsProcessed(state.iterations() * items);
  if (bytes > 0) state.SetBytesProcessed(state.iterations() * bytes);
}

}  // namespace millrace::micro
