#include "engine/base/options.h"

#include <fmt/format.h>
#include <boost/program_options.hpp>

#include <sstream>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/quantity.h"

namespace millrace {

namespace po = boost::program_options;

Options::Options(std::string usage, std::string examples) : usage_(std::move(usage)), examples_(std::move(examples)) {}

Options& Options::add_flag(std::string name, std::string help) {
  declared_.push_back({std::move(name), "", std::move(help), Arity::flag});
  return *this;
}

Options& Options::add_value(std::string name, std::string placeholder, std::string help) {
  declared_.push_back({std::move(name), std::move(placeholder), std::move(help), Arity::once});
  return *this;
}

Options& Options::add_list(std::string name, std::string placeholder, std::string help, bool greedy) {
  declared_.push_back({std::move(name), std::move(placeholder), std::move(help), greedy ? Arity::greedy : Arity::many});
  return *this;
}

void Options::parse(const Arguments& arguments) {
  add_flag("quiet,q", "print nothing but data and errors");
  add_flag("help,h", "show this help");
  po::options_description description("Options", 110, 70);
  for (const auto& [name, placeholder, help, arity] : declared_) {
    if (arity == Arity::flag) {
      description.add_options()(name.c_str(), help.c_str());
    } else if (arity == Arity::once) {
      description.add_options()(name.c_str(), po::value<std::string>()->value_name(placeholder), help.c_str());
    } else {
      auto* values = po::value<Arguments>()->value_name(placeholder);
      description.add_options()(name.c_str(), arity == Arity::greedy ? values->multitoken() : values, help.c_str());
    }
  }
  try {
    // An abbreviation that works today would break when an option is added.
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed = po::command_line_parser(arguments).options(description).style(style).run();
    po::variables_map refuses_repeats;
    po::store(parsed, refuses_repeats);
    for (const po::option& option : parsed.options) {
      if (option.position_key >= 0) {
        operands_.push_back(option.value.front());
      } else if (option.value.empty()) {
        given_.push_back({option.string_key, ""});
      } else {
        for (const std::string& value : option.value) given_.push_back({option.string_key, value});
      }
    }
  } catch (const po::error& error) {
    fail("{}; --help lists the options", escape(error.what()));
  }
  if (has("help")) {
    std::ostringstream table;
    table << description;
    print(fmt::format("Usage: {}\n\n{}\nExamples:\n{}", usage_, table.str(), examples_));
    throw Finished{};
  }
  if (has("quiet")) set_quiet(true);
}

std::optional<std::string> Options::text(std::string_view name) const {
  const auto found = std::ranges::find(given_, name, &Given::name);
  return found == given_.end() ? std::nullopt : std::optional(found->value);
}

std::vector<std::string> Options::list(std::string_view name) const {
  std::vector<std::string> values;
  for (const Given& option : given_) {
    if (option.name == name) values.push_back(option.value);
  }
  return values;
}

std::optional<uint64_t> Options::count(std::string_view name, uint64_t least, uint64_t most) const {
  const auto value = text(name);
  if (!value) return {};
  const uint64_t number = parse_count(*value, fmt::format("--{}", name));
  if (number < least) fail("--{} must be at least {}", name, format_count(least));
  if (number > most) fail("--{} {} is past the limit of {}", name, *value, format_count(most));
  return number;
}

std::optional<uint64_t> Options::size(std::string_view name, uint64_t least) const {
  const auto value = text(name);
  if (!value) return {};
  const uint64_t bytes = parse_size(*value, fmt::format("--{}", name));
  if (bytes < least) fail("--{} must be at least {}", name, counted(least, "byte"));
  return bytes;
}

std::optional<size_t> Options::choice(std::string_view name, std::initializer_list<std::string_view> choices) const {
  const auto value = text(name);
  if (!value) return {};
  const auto* found = std::ranges::find(choices, *value);
  if (found == choices.end()) fail("--{} takes {}, not {}", name, fmt::join(choices, " or "), quote(*value));
  return found - choices.begin();
}

std::vector<std::string> split_list(std::string_view text, char separator) {
  std::vector<std::string> items(1);
  for (const char c : text) {
    if (c == separator) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

}  // namespace millrace
