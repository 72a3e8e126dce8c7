#include "engine/input/layout.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/error.h"
#include "engine/base/quantity.h"
#include "engine/input/web_log.h"

namespace millrace {
namespace {

std::string describe_splitting(const Layout& layout) {
  if (layout.splitting == Splitting::whole_line) return "whole lines";
  if (layout.splitting == Splitting::web_log) return "web server log";
  if (layout.splitting == Splitting::blanks) return "separator blanks";
  return "separator " + (layout.separator == '\t' ? "tab" : quote({&layout.separator, 1}));
}

std::string describe_fields(const Layout& layout, JobKind job) {
  std::string text;
  const auto add = [&](Role role, int32_t position) {
    text += fmt::format("{}{} = {}", text.empty() ? "; " : ", ", role_name(job, role), field_name(layout, position));
  };
  for (const int32_t position : layout.keys.view()) add(Role::key, position);
  for (uint32_t i = 0; i < layout.numbers.size; ++i) add(i == 1 ? Role::down : Role::number, layout.numbers.view()[i]);
  if (layout.text != 0) add(Role::text, layout.text);
  return text;
}

}  // namespace

HeaderMark HeaderMark::of(std::string_view line) {
  HeaderMark mark{.size = static_cast<uint32_t>(line.size())};
  line.substr(line.size() - mark.ending().size()).copy(mark.tail.data(), mark.tail.size());
  return mark;
}

bool HeaderMark::matches(std::string_view line) const {
  return size > 0 && line.size() == size && line.ends_with(ending());
}

std::string_view role_name(JobKind job, Role role) {
  switch (role) {
    case Role::key:
      return job == JobKind::flow     ? "phone"
             : job == JobKind::access ? "address"
             : job == JobKind::call   ? "callee"
                                      : "key";
    case Role::text:
      return job == JobKind::call ? "caller" : "list";
    default:
      return job != JobKind::flow ? "value" : role == Role::down ? "down" : "up";
  }
}

std::string field_name(const Layout& layout, int32_t position) {
  if (layout.splitting == Splitting::web_log) return fmt::format("field {}", kWebLogNames.at(position - 1));
  return fmt::format("field {}", position);
}

Reach reach_of(const Layout& layout) {
  Reach reach;
  const auto add = [&](int32_t position) {
    uint32_t& side = position < 0 ? reach.from_end : reach.from_start;
    side = std::max<uint32_t>(side, std::abs(position));
  };
  std::ranges::for_each(layout.keys.view(), add);
  std::ranges::for_each(layout.numbers.view(), add);
  add(layout.text);
  return reach;
}

std::string describe(const Layout& layout, const InputRules& rules) {
  std::string header =
      layout.header_lines > 0 ? "; " + counted(layout.header_lines, "header line") + " passed over" : "";
  // A marked line would have made a record, so the user should see it.
  if (const HeaderMark& mark = layout.header_mark; mark.size > 0) {
    header += (mark.size > mark.tail.size() ? ", ending " : ": ") + quote(mark.ending());
  }
  return describe_splitting(layout) + describe_fields(layout, rules.job) + header;
}

}  // namespace millrace
