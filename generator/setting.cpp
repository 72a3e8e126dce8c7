#include "generator/setting.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace millrace::generator {
namespace {

int64_t milliseconds_of(const toml::date_time& when) {
  namespace chrono = std::chrono;
  const chrono::sys_days day = chrono::year(when.date.year) / when.date.month / when.date.day;
  const int64_t minutes = when.time.hour * 60 + when.time.minute - (when.offset ? when.offset->minutes : 0);
  return chrono::milliseconds(day.time_since_epoch()).count() + (minutes * 60 + when.time.second) * 1000 +
         when.time.nanosecond / 1'000'000;
}

}  // namespace

template <typename Node>
Setting Setting::convert(const Node& node, std::string_view name, const std::string& file) {
  Setting setting;
  setting.name_ = escape(name);
  setting.place_ = fmt::format("{}:{}", file, node.source().begin.line);
  if (const auto* flag = node.as_boolean()) setting.value_ = flag->get();
  if (const auto* integer = node.as_integer()) setting.value_ = integer->get();
  if (const auto* real = node.as_floating_point()) setting.value_ = real->get();
  if (const auto* text = node.as_string()) setting.value_ = text->get();
  if (const auto* date = node.as_date()) setting.value_ = Instant{milliseconds_of(toml::date_time(date->get()))};
  if (const auto* when = node.as_date_time()) setting.value_ = Instant{milliseconds_of(when->get())};
  if (const auto* list = node.as_array()) {
    setting.value_ = List{};
    for (const toml::node& item : *list) setting.children_.push_back(convert(item, name, file));
  }
  if (const auto* table = node.as_table()) {
    setting.value_ = Table{};
    for (const auto& [key, item] : *table) setting.children_.push_back(convert(item, key.str(), file));
  }
  return setting;
}

Setting Setting::parse(std::string_view toml, const std::string& file) {
  try {
    return convert<toml::node>(toml::parse(toml), "the description", escape(file));
  } catch (const toml::parse_error& error) {
    fail("{}:{}: this is not valid TOML: {}", escape(file), error.source().begin.line, escape(error.description()));
  }
}

template <typename Value>
const Value& Setting::get(std::string_view expected) const {
  if (!std::holds_alternative<Value>(value_)) refuse("{} must be {}", name_, expected);
  return std::get<Value>(value_);
}

bool Setting::flag() const { return get<bool>("true or false"); }

const std::string& Setting::text() const { return get<std::string>("text in quotes"); }

int64_t Setting::integer(int64_t least, int64_t most) const {
  const int64_t number = get<int64_t>("a whole number");
  if (number < least || number > most) refuse("{} must be from {} to {}", name_, least, most);
  return number;
}

double Setting::real() const {
  const double number = is_integer() ? static_cast<double>(integer()) : get<double>("a number");
  if (std::isnan(number) || std::abs(number) > 1e18) refuse("{} must be from -1e18 to 1e18", name_);
  return number;
}

double Setting::positive() const {
  if (real() <= 0) refuse("{} must be above 0", name_);
  return real();
}

int64_t Setting::instant() const {
  return get<Instant>("a date without quotes, such as 2024-01-31 or 2024-01-31T08:00:00Z").milliseconds;
}

size_t Setting::choice(std::initializer_list<std::string_view> choices) const {
  const auto* found = std::ranges::find(choices, text());
  if (found == choices.end()) refuse("{} must be one of {}, not {}", name_, fmt::join(choices, ", "), quote(text()));
  return found - choices.begin();
}

std::span<const Setting> Setting::items() const {
  if (!std::holds_alternative<List>(value_)) return {this, 1};
  if (children_.empty()) refuse("{} needs at least one item", name_);
  return children_;
}

const Setting* Setting::find(std::string_view name) const {
  get<Table>("a table");
  const auto found = std::ranges::find(children_, name, &Setting::name_);
  return found == children_.end() ? nullptr : &*found;
}

const Setting& Setting::at(std::string_view name) const {
  const Setting* found = find(name);
  if (found == nullptr) refuse("{} lacks the setting '{}'; add it", name_, name);
  return *found;
}

void Setting::allow_only(const std::vector<std::string_view>& names) const {
  get<Table>("a table");
  for (const Setting& child : children_) {
    if (std::ranges::find(names, child.name_) == names.end()) {
      child.refuse("there is no setting '{}' here; the settings are {}", child.name_, fmt::join(names, ", "));
    }
  }
}

}  // namespace millrace::generator
