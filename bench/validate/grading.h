#pragma once

#include "engine/base/options.h"

// The validate command: its options, and verdicts as people and spreadsheets read them.
namespace millrace::validation {

void add_validate_options(Options& options);

// Checks the operands, prints each verdict as it comes, and tells whether all are right.
bool grade(const Options& options);

}  // namespace millrace::validation
