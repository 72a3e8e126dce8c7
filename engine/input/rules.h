#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace millrace {

inline constexpr size_t kLongestLine = size_t{16} << 20;
inline constexpr size_t kLongestKey = size_t{64} << 10;
inline constexpr size_t kMostFields = 16;  // key fields, and value columns, of one job

// `lines` is a user's own job: every line is a record, with no fields and no header.
enum class JobKind : uint8_t { flow, access, call, group, lines };

enum class Aggregate : uint8_t { count, sum, min, max, list };

// One output column of the group job.
struct GroupColumn {
  Aggregate aggregate;
  std::string field;  // empty for count
};

// Stands for runs of spaces and tabs where a separator character is expected.
inline constexpr char kBlanks = ' ';

// What the user said about the input. A field is as typed: a number (from 1; negative from the end) or a header name.
struct InputRules {
  JobKind job = JobKind::lines;
  std::optional<char> separator;
  std::optional<uint64_t> header_lines;
  std::vector<std::string> key;  // several for group only
  std::optional<std::string> up;
  std::optional<std::string> down;
  std::optional<std::string> caller;
  std::vector<GroupColumn> columns;  // at most one is a list
  bool skip_bad_lines = false;
};

}  // namespace millrace
