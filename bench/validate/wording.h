#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/validate/answer_file.h"
#include "bench/validate/findings.h"

namespace millrace::validation {

// Reads the finding's lines again. `answer` is needed only if it has a place there.
Difference put_into_words(const Finding& finding, const AnswerFile& output, const std::optional<AnswerFile>& answer,
                          uint64_t memory);

}  // namespace millrace::validation
