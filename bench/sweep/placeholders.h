#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/base/program.h"

namespace millrace::bench {

// What {NAME} stands for. A word that is nothing but a placeholder becomes as many words as it has values.
using Placeholders = std::map<std::string, Arguments, std::less<>>;

// One pass, so that a value is never searched for placeholders itself. Other text in braces stays, as awk needs.
Arguments fill(const Arguments& words, const Placeholders& values);

bool mentions(const Arguments& words, std::string_view placeholder);

// {millrace}, {cores} and {core_steps}: 1, 2, 4 and so on up to the cores.
Placeholders host_placeholders();

}  // namespace millrace::bench
