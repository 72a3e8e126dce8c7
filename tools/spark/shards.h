#pragma once

#include "engine/base/options.h"

// A dataset that a cluster generates, one shard for each task. It needs both the engine's stages and the generator.
namespace millrace::stage {

// Those of `generate`, and --tasks.
void add_dataset_options(Options& options);

// `stage generate`: prints the tasks, waits for their reports on stdin, and commits the shards as one dataset.
void drive_dataset(const Options& options);

// `stage shard`: a task in, a report out.
void run_shard_task(unsigned cores);

}  // namespace millrace::stage
