#pragma once

#include <cstdint>
#include <optional>

#include "bench/validate/survey.h"

// Finds the faulty keys by their real bytes. Slow beside a survey, and kept within `memory` by passes over key slices.
namespace millrace::validation {

struct Surveyed {
  AnswerFile file;
  const Survey& survey;
};

Findings find_repeated_keys(const Surveyed& output, uint64_t memory);

// Missing, extra, repeated and wrong keys. With `top`, the output may pick any of the keys that tie for last place.
Findings match_keys(const Surveyed& answer, const Surveyed& output, std::optional<uint64_t> top, uint64_t memory);

}  // namespace millrace::validation
