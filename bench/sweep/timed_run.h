#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/program.h"

namespace millrace::bench {

struct Launch {
  Arguments command;
  std::string stdin_path = "/dev/null";
  std::vector<std::string> piped_files;  // if any, cat sends them to stdin instead, as part of the run
  std::string stdout_path = "/dev/null";
  std::string stderr_path = "/dev/null";
  std::string synced_path;        // a file or folder that must be on disk before the clock stops
  double timeout_seconds = 0;     // 0: none
  double sampling_share = 0.005;  // of a core, for watching memory
};

struct Timing {
  int start_error = 0;  // an errno, if the program could not be started
  int wait_status = 0;
  bool timed_out = false;
  double seconds = 0;
  double cpu_seconds = 0;
  uint64_t peak_bytes = 0;
};

// Runs a command until its last descendant has ended. None outlives the call, a stop signal, or this process's death.
Timing run_timed(const Launch& launch);

}  // namespace millrace::bench
