#include "bench/sweep/option_list.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/quantity.h"
#include "engine/jobs/spec.h"
#include "engine/run/settings.h"
#include "generator/generate.h"

namespace millrace::bench {
namespace {

constexpr size_t kMostCombinations = 10'000;

Options parse_with(void (*declare)(Options&), const Arguments& words) {
  Options options("", "");
  declare(options);
  options.parse(words);
  if (!options.operands().empty()) fail("{} is no option; options start with --", quote(options.operands().front()));
  return options;
}

std::string spell_one_way(std::string_view axis, const std::string& value) {
  const std::string option = fmt::format("--{}", axis);
  if (value.empty()) fail("{} has an empty value; give values with single commas between them", option);
  if (axis == "combiner" || axis == "skew") return value;
  return std::to_string(axis == "split-size" ? parse_size(value, option) : parse_count(value, option));
}

}  // namespace

void add_job_options(Options& options) {
  add_tuning_options(options);
  add_answer_options(options);
  add_field_options(options);
}

Options parse_run_words(const Arguments& words) { return parse_with(add_job_options, words); }

OptionList parse_generate_words(const Arguments& words) {
  return parse_with(generator::add_generate_options, words).given();
}

Arguments to_words(const OptionList& options) {
  Arguments words;
  for (const auto& [name, value] : options) {
    words.push_back("--" + name);
    if (name != "count") words.push_back(value);
  }
  return words;
}

bool has(const OptionList& options, std::string_view name) {
  return std::ranges::count(options, name, &Options::Given::name) > 0;
}

OptionList only(OptionList options, std::span<const std::string_view> names) {
  std::erase_if(options, [&](const Options::Given& option) { return std::ranges::count(names, option.name) == 0; });
  return options;
}

OptionList except(OptionList options, std::span<const std::string_view> names) {
  std::erase_if(options, [&](const Options::Given& option) { return std::ranges::count(names, option.name) > 0; });
  return options;
}

OptionList merge(OptionList base, const OptionList& over) {
  std::erase_if(base, [&](const Options::Given& option) { return has(over, option.name); });
  base.insert(base.end(), over.begin(), over.end());
  return base;
}

OptionList merge(OptionList base, const Axes& over) {
  for (const auto& [name, value] : over) base = merge(std::move(base), OptionList{{name, value}});
  return base;
}

std::vector<Axes> expand_axes(const OptionList& options, std::span<const std::string_view> axes) {
  std::vector<Axes> combinations(1);
  for (const std::string_view axis : axes) {
    const auto given = std::ranges::find(options, axis, &Options::Given::name);
    if (given == options.end()) continue;
    const std::vector<std::string> typed = split_list(given->value);
    if (combinations.size() * typed.size() > kMostCombinations) {
      fail("--{} takes the grid past the limit of {} settings; give fewer values", axis,
           format_count(kMostCombinations));
    }
    std::vector<std::string> values;
    for (const std::string& value : typed) {
      values.push_back(spell_one_way(axis, value));
      if (std::ranges::count(values, values.back()) > 1) fail("--{} has {} twice; give it once", axis, quote(value));
    }
    std::vector<Axes> longer;
    for (const Axes& combination : combinations) {
      for (const std::string& value : values) longer.emplace_back(combination).emplace(axis, value);
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace millrace::bench
