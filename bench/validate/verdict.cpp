#include "bench/validate/verdict.h"

#include <fmt/format.h>

#include "engine/base/quantity.h"

namespace millrace {
namespace {

struct FaultWords {
  std::string_view name;
  std::string_view noun;
};

// By Fault.
constexpr std::array<FaultWords, kFaultKinds> kFaultWords{{
    {"missing", "key"},
    {"extra", "key"},
    {"repeated", "key"},
    {"wrong", "key"},
    {"unreadable", "line"},
    {"misplaced", "key"},
    {"unsorted", "line"},
    {"file", "fault"},
}};

}  // namespace

std::string_view fault_name(Fault fault) { return kFaultWords.at(static_cast<size_t>(fault)).name; }

std::string describe(const Difference& difference) {
  const auto& [fault, key, expected, found, place] = difference;
  std::string text(fault_name(fault));
  if (!key.empty()) text += " " + key;
  if (!expected.empty()) text += ": expected " + expected;
  if (!found.empty()) text += (expected.empty() ? ": found " : ", found ") + found;
  if (!place.empty()) text += " (" + place + ")";
  return text;
}

std::string describe_counts(const Verdict& verdict) {
  std::vector<std::string> phrases;
  for (size_t kind = 0; kind < kFaultKinds; ++kind) {
    const auto [name, noun] = kFaultWords.at(kind);
    if (const uint64_t count = verdict.counts.at(kind))
      phrases.push_back(counted(count, fmt::format("{} {}", name, noun)));
  }
  return fmt::to_string(fmt::join(phrases, ", "));
}

}  // namespace millrace
