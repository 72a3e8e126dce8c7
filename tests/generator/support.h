#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "generator/generate.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {

using Strings = std::vector<std::string>;

inline const Strings kBuiltIns{"flow", "flow-short", "access", "apache", "call"};

struct Generated {
  generator::Manifest manifest;  // as read back from its file
  std::string text;              // the files, joined

  Strings lines() const;
};

// `options` are words with single spaces between them.
Generated generated(const std::string& dataset, const std::string& options, unsigned threads = 2);
Generated generated_from(const std::string& toml, const std::string& options);

// The values of a lone column with these settings, written as in an inline table.
Strings column_values(const std::string& settings, const std::string& options);

Arguments words_of(const std::string& text);

}  // namespace millrace::testing
