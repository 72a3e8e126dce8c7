#include "engine/input/wanted_fields.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "engine/base/error.h"
#include "engine/input/characters.h"

namespace millrace {
namespace {

constexpr int32_t kFarthestField = kLongestLine;

// In the form that `simplify` gives, each between spaces.
std::string_view usual_names(JobKind job, Role role) {
  if (job == JobKind::group) return "";
  if (job == JobKind::access) return " ip ipaddress ipaddr client clientip remoteaddr remoteip ip地址 ";
  if (job == JobKind::call) {
    return role == Role::key ? " callee to called callednumber 被叫 被叫号码 "
                             : " caller from calling callingnumber 主叫 主叫号码 ";
  }
  if (role == Role::key) return " phone phonenumber phonenum mobile mobilenumber msisdn 手机号 手机号码 手机 电话号码 ";
  return role == Role::down
             ? " down download downflow downlink downbytes bytesdown downpayload 下行流量 下行总流量 下行 "
             : " up upload upflow uplink upbytes bytesup uppayload 上行流量 上行总流量 上行 ";
}

// Lower case, without blanks, underscores, hyphens, a comment sign in front or a unit in brackets.
std::string simplify(std::string_view name) {
  if (name.starts_with('#')) name.remove_prefix(1);
  name = name.substr(0, std::min({name.find('(', 1), name.find('[', 1), name.find("（", 1)}));
  std::string simple;
  for (const char c : name) {
    if (!is_blank(c) && c != '_' && c != '-') simple += to_lower(c);
  }
  return simple;
}

WantedField wanted(Role role, std::string_view typed) {
  if (!typed.empty() && !is_digits(typed.substr(typed.starts_with('-') ? 1 : 0))) return {role, 0, typed};
  int32_t position = 0;
  std::from_chars(typed.data(), typed.data() + typed.size(), position);
  if (position == 0 || position > kFarthestField || position < -kFarthestField) {
    fail("there is no field {}; give a number from 1, a negative number to count from the end, or a name",
         quote(typed));
  }
  return {role, position, {}};
}

WantedField wanted_or_default(Role role, const std::optional<std::string>& typed) {
  return typed ? wanted(role, *typed) : WantedField{role, 0, {}};
}

template <typename Test>
std::vector<int32_t> positions_where(Names header, Test test) {
  std::vector<int32_t> positions;
  for (size_t i = 0; i < header.size(); ++i) {
    if (!header[i].empty() && test(header[i])) positions.push_back(static_cast<int32_t>(i + 1));
  }
  return positions;
}

}  // namespace

WantedFields::WantedFields(const InputRules& rules) : job_(rules.job) {
  for (const std::string& key : rules.key) fields_.push_back(wanted(Role::key, key));
  if (rules.key.empty()) fields_.push_back({Role::key, 0, {}});
  if (job_ == JobKind::flow) {
    fields_.push_back(wanted_or_default(Role::number, rules.up));
    fields_.push_back(wanted_or_default(Role::down, rules.down));
  }
  if (job_ == JobKind::call) fields_.push_back(wanted_or_default(Role::text, rules.caller));
  for (const auto& [aggregate, field] : rules.columns) {
    if (aggregate == Aggregate::count) continue;
    fields_.push_back(wanted(aggregate == Aggregate::list ? Role::text : Role::number, field));
  }
}

bool WantedFields::is_stated(Role role) const {
  return std::ranges::any_of(fields_,
                             [&](const WantedField& field) { return field.role == role && field.is_stated(); });
}

bool WantedFields::any_stated() const { return std::ranges::any_of(fields_, &WantedField::is_stated); }

bool WantedFields::any_named() const {
  return std::ranges::any_of(fields_, [](const WantedField& field) { return !field.name.empty(); });
}

std::vector<int32_t> WantedFields::find(const WantedField& field, Names header) const {
  auto exact = positions_where(header, [&](std::string_view name) { return name == field.name; });
  if (!exact.empty()) return exact;
  const std::string own = ' ' + simplify(field.name) + ' ';
  const std::string_view accepted = field.name.empty() ? usual_names(job_, field.role) : own;
  return positions_where(header, [&](std::string_view name) {
    const std::string simple = simplify(name);
    return !simple.empty() && accepted.find(' ' + simple + ' ') != std::string_view::npos;
  });
}

bool WantedFields::are_named_in(Names header) const {
  bool any = false;
  for (const WantedField& field : fields_) {
    const bool found = !find(field, header).empty();
    if (!found && field.position == 0) return false;
    any |= found;
  }
  return any;
}

Layout WantedFields::layout_at(std::span<const int32_t> positions, char separator) const {
  Layout layout;
  layout.splitting = separator == kBlanks ? Splitting::blanks : Splitting::character;
  layout.separator = separator;
  for (size_t i = 0; i < fields_.size(); ++i) {
    if (fields_[i].role == Role::text) {
      layout.text = positions[i];
    } else {
      (fields_[i].role == Role::key ? layout.keys : layout.numbers).push_back(positions[i]);
    }
  }
  if (!is_stated(Role::key)) layout.key_shape = job_ == JobKind::access ? KeyShape::address : KeyShape::phone;
  layout.signed_numbers = job_ == JobKind::group;
  const Reach reach = reach_of(layout);
  layout.min_fields = std::max(reach.from_start, reach.from_end);
  return layout;
}

}  // namespace millrace
