#pragma once

#include "bench/validate/survey.h"

namespace millrace::validation {

// False proves that no key is on two lines. True means that two lines' keys have the same 64-bit hash.
// Keeps within `memory` by taking a slice of the hashes in each of several passes.
bool may_repeat_keys(const AnswerFile& file, const Survey& survey, uint64_t memory);

}  // namespace millrace::validation
