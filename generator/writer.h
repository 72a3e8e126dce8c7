#pragma once

#include "generator/description.h"
#include "generator/generate.h"

namespace millrace::generator {

// Writes the shard that `manifest` plans to its folder or to stdout, and fills in the counts, files and digest.
void write_dataset(const Description& description, const GenerateOptions& options, Manifest& manifest);

}  // namespace millrace::generator
