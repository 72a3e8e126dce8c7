#pragma once

#include "engine/base/staged_folder.h"
#include "generator/description.h"
#include "generator/generate.h"

namespace millrace::generator {

// The names that --overwrite may remove from `folder`.
StagedFolder::OwnName dataset_names_in(const std::string& folder);

// Writes the shard that `manifest` plans to its folder or to stdout, and fills in the counts, files and digest.
void write_dataset(const Description& description, const GenerateOptions& options, Manifest& manifest);

}  // namespace millrace::generator
