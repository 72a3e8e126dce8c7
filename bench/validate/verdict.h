#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace millrace {

enum class Fault : uint8_t {
  missing,     // a key of the right answer is not there
  extra,       // a key is there that should not be
  repeated,    // a key is on more than one line
  wrong,       // a key has the wrong values
  unreadable,  // a line is no output line of the job
  misplaced,   // a key is in the wrong part
  unsorted,    // a line is out of order
  file,        // a part is absent or damaged, or there are too many
};

inline constexpr size_t kFaultKinds = 8;
inline constexpr size_t kMostListed = 20;

std::string_view fault_name(Fault fault);

// Every text is ready to print: escaped and cut short. Those that do not apply are empty.
struct Difference {
  Fault fault;
  std::string key;  // in quotes
  std::string expected;
  std::string found;
  std::string place;  // file:line
};

// On one line.
std::string describe(const Difference& difference);

struct Verdict {
  bool right = true;
  std::string cause;                           // one line; empty if right
  uint64_t lines = 0;                          // but for blank ones and headers
  std::array<uint64_t, kFaultKinds> counts{};  // by Fault
  std::vector<Difference> differences;         // the first kMostListed

  uint64_t count(Fault fault) const { return counts.at(static_cast<size_t>(fault)); }
};

// Such as "2 missing keys, 1 unreadable line".
std::string describe_counts(const Verdict& verdict);

}  // namespace millrace
