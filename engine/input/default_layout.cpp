#include "engine/input/default_layout.h"

#include <algorithm>
#include <vector>

namespace millrace {
namespace {

void add_flow_checks(const WantedFields& wanted, bool is_long, Layout& layout) {
  const bool up_stated = wanted.is_stated(Role::number);
  const bool down_stated = wanted.is_stated(Role::down);
  if (up_stated && down_stated && wanted.is_stated(Role::key)) return;
  if (is_long) {
    layout.min_fields = std::max(layout.min_fields, kLongFlowFields);
    layout.ends_in_status = !up_stated && !down_stated;
  } else {
    layout.max_fields = std::max(layout.min_fields, up_stated && down_stated ? kLongFlowFields - 1 : 4);
    layout.fourth_is_sum = !up_stated && !down_stated && layout.min_fields < 4;
  }
}

}  // namespace

int32_t default_position(JobKind job, Role role, bool is_long) {
  if (role == Role::number) return is_long ? -3 : 2;
  if (role == Role::down) return is_long ? -2 : 3;
  return role == Role::key && (is_long || job == JobKind::call) ? 2 : 1;
}

Layout default_layout(const WantedFields& wanted, char separator, bool is_long) {
  std::vector<int32_t> positions;
  positions.reserve(wanted.all().size());
  for (const WantedField& field : wanted.all()) {
    positions.push_back(field.position != 0 ? field.position : default_position(wanted.job(), field.role, is_long));
  }
  Layout layout = wanted.layout_at(positions, separator);
  if (wanted.job() == JobKind::flow) add_flow_checks(wanted, is_long, layout);
  return layout;
}

DefaultRecords::DefaultRecords(const WantedFields& wanted, char separator)
    : short_(default_layout(wanted, separator, false), wanted.job()),
      long_(default_layout(wanted, separator, true), wanted.job()),
      has_long_(wanted.job() == JobKind::flow) {}

bool DefaultRecords::is_record(std::string_view line) {
  // The layout that fitted last goes first, so that most lines are split once.
  if (last_was_long_ ? is_long(line) : is_short(line)) return true;
  if (!(last_was_long_ ? is_short(line) : is_long(line))) return false;
  last_was_long_ = !last_was_long_;
  return true;
}

WantedFields default_fields(JobKind job) {
  InputRules rules;
  rules.job = job;
  return WantedFields(rules);
}

}  // namespace millrace
