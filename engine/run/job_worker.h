#pragma once

#include <memory>

#include "engine/run/context.h"
#include "engine/workers/task.h"

namespace millrace {

// Runs tasks of every kind on one thread. Each phase's memory is freed before the next takes its own.
std::unique_ptr<TaskRunner> make_job_worker(JobContext& job);

}  // namespace millrace
