#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/reference/reference.h"
#include "engine/base/file.h"
#include "engine/jobs/spec.h"

namespace millrace::reference {

void write_part(const std::vector<const Row*>& rows, const InputRules& rules, const File& file);

// Writes the answer to `folder`, or without one to stdout, and a summary to stderr.
void run_job(const JobSpec& spec, const std::vector<std::string>& inputs, const std::optional<std::string>& folder,
             bool overwrite);

}  // namespace millrace::reference
