#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/input/line_parser.h"
#include "engine/input/wanted_fields.h"

namespace millrace {

inline constexpr uint32_t kLongFlowFields = 7;

// Where a job's field is when nothing says otherwise. Only flow has a long layout.
int32_t default_position(JobKind job, Role role, bool is_long);

// The job's own layout, with the fields that the user numbered moved and their checks lifted.
Layout default_layout(const WantedFields& wanted, char separator, bool is_long);

// Tries lines against a job's own layouts.
class DefaultRecords {
 public:
  DefaultRecords(const WantedFields& wanted, char separator);

  bool is_short(std::string_view line) { return short_.is_record(line); }
  bool is_long(std::string_view line) { return has_long_ && long_.is_record(line); }
  bool is_record(std::string_view line);

 private:
  LineParser short_;
  LineParser long_;
  bool has_long_;
  bool last_was_long_ = false;
};

// A job's fields when no option names any.
WantedFields default_fields(JobKind job);

}  // namespace millrace
