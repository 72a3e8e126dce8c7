#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/program.h"

namespace millrace {

// A command line. The one place that includes Boost.Program_options, which is slow to compile.
// Every command gets --help and --quiet. Names are written without their dashes; "output,o" adds a short form.
class Options {
 public:
  struct Given {
    std::string name;
    std::string value;  // empty for a flag
  };

  // --help prints `usage`, the options, then `examples`.
  Options(std::string usage, std::string examples);

  Options& add_flag(std::string name, std::string help);
  Options& add_value(std::string name, std::string placeholder, std::string help);
  // May be given many times. With `greedy`, it also takes the operands that follow it.
  Options& add_list(std::string name, std::string placeholder, std::string help, bool greedy = false);

  // Throws Finished after --help.
  void parse(const Arguments& arguments);

  const Arguments& operands() const { return operands_; }
  const std::vector<Given>& given() const { return given_; }  // in command-line order

  bool has(std::string_view name) const { return text(name).has_value(); }
  std::optional<std::string> text(std::string_view name) const;
  std::vector<std::string> list(std::string_view name) const;
  std::optional<uint64_t> count(std::string_view name, uint64_t least = 0, uint64_t most = UINT64_MAX) const;
  std::optional<uint64_t> size(std::string_view name, uint64_t least = 0) const;
  // The position of the value among `choices`.
  std::optional<size_t> choice(std::string_view name, std::initializer_list<std::string_view> choices) const;

 private:
  enum class Arity : uint8_t { flag, once, many, greedy };
  struct Declared {
    std::string name;
    std::string placeholder;
    std::string help;
    Arity arity;
  };

  std::string usage_;
  std::string examples_;
  std::vector<Declared> declared_;
  std::vector<Given> given_;
  Arguments operands_;
};

// "a,b" as {"a", "b"}. Empty items are kept.
std::vector<std::string> split_list(std::string_view text, char separator = ',');

}  // namespace millrace
