#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/jobs/spec.h"
#include "generator/digest.h"

namespace millrace::validation {

// What the manifests of a dataset's shards say together.
struct Dataset {
  JobSpec job;
  generator::Digest digest;
  bool digest_is_proof = true;
  std::vector<std::string> files;  // in the order of the whole
  uint64_t reference_memory = 0;   // about what the reference needs for it, at most
};

// Throws unless `folders` are all the shards of one dataset that declares a job, each once.
Dataset read_dataset(const std::vector<std::string>& folders);

}  // namespace millrace::validation
