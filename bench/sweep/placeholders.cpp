#include "bench/sweep/placeholders.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/sweep/host.h"
#include "engine/base/machine.h"

namespace millrace::bench {
namespace {

// The value of the placeholder that `text` starts with, which is then taken off it.
const Arguments* take_placeholder(std::string_view& text, const Placeholders& values) {
  if (!text.starts_with('{')) return nullptr;
  const size_t close = text.find('}');
  const auto found = close == std::string_view::npos ? values.end() : values.find(text.substr(1, close - 1));
  if (found == values.end()) return nullptr;
  text.remove_prefix(close + 1);
  return &found->second;
}

std::string fill_inside(std::string_view word, const Placeholders& values) {
  std::string filled;
  while (!word.empty()) {
    if (const Arguments* value = take_placeholder(word, values)) {
      filled += fmt::format("{}", fmt::join(*value, " "));
    } else {
      filled += word.front();
      word.remove_prefix(1);
    }
  }
  return filled;
}

}  // namespace

Arguments fill(const Arguments& words, const Placeholders& values) {
  Arguments filled;
  for (const std::string& word : words) {
    std::string_view rest = word;
    if (const Arguments* value = take_placeholder(rest, values); value != nullptr && rest.empty()) {
      filled.insert(filled.end(), value->begin(), value->end());
    } else {
      filled.push_back(fill_inside(word, values));
    }
  }
  return filled;
}

bool mentions(const Arguments& words, std::string_view placeholder) {
  const std::string braced = fmt::format("{{{}}}", placeholder);
  return std::ranges::any_of(words, [&](const std::string& word) { return word.find(braced) != std::string::npos; });
}

Placeholders host_placeholders() {
  const unsigned cores = usable_cores();
  std::string steps;
  for (unsigned step = 1; step < cores; step *= 2) steps += fmt::format("{},", step);
  return {{"millrace", {own_program()}},
          {"cores", {std::to_string(cores)}},
          {"core_steps", {steps + std::to_string(cores)}}};
}

}  // namespace millrace::bench
