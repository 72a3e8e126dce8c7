#pragma once

#include <string>

#include "generator/setting.h"

namespace millrace::generator {

// A dataset's TOML text, parsed.
struct Description {
  // A built-in's name, or a path.
  explicit Description(const std::string& dataset);

  std::string text;
  Setting settings;
  bool is_built_in;  // also true of an unchanged copy
};

}  // namespace millrace::generator
