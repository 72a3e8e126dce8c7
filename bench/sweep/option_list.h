#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/report/results.h"
#include "engine/base/options.h"

// The options that a sweep hands on to `run` or `generate`. Those that are axes may hold a list of values.
namespace millrace::bench {

using OptionList = std::vector<Options::Given>;

// Declares the options of `run` that a sweep can hand on.
void add_job_options(Options& options);

// These throw on a word that is no option of the command.
Options parse_run_words(const Arguments& words);
OptionList parse_generate_words(const Arguments& words);

Arguments to_words(const OptionList& options);
bool has(const OptionList& options, std::string_view name);
OptionList only(OptionList options, std::span<const std::string_view> names);
OptionList except(OptionList options, std::span<const std::string_view> names);
// `base` without the options that `over` gives, then `over`.
OptionList merge(OptionList base, const OptionList& over);
OptionList merge(OptionList base, const Axes& over);

// Every combination of the values of those `axes` that `options` give. Throws on an empty, repeated or bad value.
std::vector<Axes> expand_axes(const OptionList& options, std::span<const std::string_view> axes);

}  // namespace millrace::bench
