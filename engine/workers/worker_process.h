#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>

#include "engine/base/file.h"
#include "engine/workers/task.h"

namespace millrace {

// Goes before every message on a worker thread's socket, in either direction.
struct MessageHeader {
  enum class Kind : uint64_t { run, settle, settled, unsettled, failed };

  Kind kind;
  uint64_t size;
};

// The life of a freshly forked worker: one thread for each socket, until the coordinator ends it or itself ends.
[[noreturn]] void be_worker(pid_t coordinator, std::span<const File> sockets, const MakeRunner& make_runner);

}  // namespace millrace
