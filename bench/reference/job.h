#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/spec.h"

namespace millrace::reference {

// Writes the answer to `folder`, or without one to stdout, and a summary to stderr.
void run_job(const JobSpec& spec, const std::vector<std::string>& inputs, const std::optional<std::string>& folder,
             bool overwrite);

}  // namespace millrace::reference
