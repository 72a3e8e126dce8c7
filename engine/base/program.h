#pragma once

#include <functional>
#include <string>
#include <vector>

namespace millrace {

using Arguments = std::vector<std::string>;

// Ends a command early and well, as after --help or when the reader of stdout has gone.
struct Finished {};

// The body of main: runs `command`, prints an error and gives status 2, and dies of a stop signal once clean.
int run_program(int argc, char** argv, const std::function<int(const Arguments&)>& command);

}  // namespace millrace
