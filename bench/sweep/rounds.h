#pragma once

#include <vector>

#include "bench/sweep/plan.h"
#include "bench/sweep/results_folder.h"

namespace millrace::bench {

// Takes the samples that `results` still lacks, and saves them after each turn. Its settings match `trials` one to one.
void run_rounds(const std::vector<Trial>& trials, const Method& method, const ResultsFolder& folder, Results& results);

}  // namespace millrace::bench
