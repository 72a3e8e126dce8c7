#pragma once

#include <string>
#include <string_view>

#include "engine/base/program.h"

// Commands as text, quoted as in a POSIX shell. Nothing is ever expanded.
namespace millrace::bench {

// Throws on a quote that is not closed.
Arguments split_words(std::string_view text);

// What split_words, or a shell, turns back into `words`.
std::string join_words(const Arguments& words);

}  // namespace millrace::bench
