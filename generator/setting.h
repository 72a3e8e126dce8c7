#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/base/error.h"

namespace millrace::generator {

// A value or table of a description, which knows its line. Every getter refuses a value of another type.
class Setting {
 public:
  // The whole file, as a table. `file` is its name in errors.
  static Setting parse(std::string_view toml, const std::string& file);

  const std::string& place() const { return place_; }
  bool is_text() const { return std::holds_alternative<std::string>(value_); }
  bool is_integer() const { return std::holds_alternative<int64_t>(value_); }

  bool flag() const;
  const std::string& text() const;
  int64_t integer(int64_t least = -kLargestInteger, int64_t most = kLargestInteger) const;
  double real() const;
  double positive() const;
  // A date, or a date and time, in milliseconds since 1970. Without an offset it is UTC.
  int64_t instant() const;
  // The position of the text among `choices`.
  size_t choice(std::initializer_list<std::string_view> choices) const;
  // A list's items. Any other value is a list of one.
  std::span<const Setting> items() const;

  // For tables.
  const Setting* find(std::string_view name) const;
  const Setting& at(std::string_view name) const;
  void allow_only(const std::vector<std::string_view>& names) const;

  template <typename... Values>
  [[noreturn]] void refuse(fmt::format_string<Values...> message, Values&&... values) const {
    fail("{}: {}", place_, fmt::format(message, std::forward<Values>(values)...));
  }

  // Runs `work`, and blames this setting for its errors.
  template <typename Work>
  auto blamed_for(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      refuse("{}", error.what());
    }
  }

  static constexpr int64_t kLargestInteger = 1'000'000'000'000'000'000;

 private:
  struct Instant {
    int64_t milliseconds;
  };
  struct List {};
  struct Table {};

  template <typename Node>
  static Setting convert(const Node& node, std::string_view name, const std::string& file);
  template <typename Value>
  const Value& get(std::string_view expected) const;

  std::string name_;
  std::string place_;  // file:line
  std::variant<std::monostate, bool, int64_t, double, std::string, Instant, List, Table> value_;
  std::vector<Setting> children_;
};

}  // namespace millrace::generator
