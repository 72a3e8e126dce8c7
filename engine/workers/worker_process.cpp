#include "engine/workers/worker_process.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <new>
#include <system_error>
#include <thread>

#include "engine/base/error.h"
#include "engine/base/wire.h"

namespace millrace {
namespace {

using Kind = MessageHeader::Kind;

// A thread reads what its sibling stored only after the coordinator has heard of it. That order runs through another
// process, where neither the compiler nor ThreadSanitizer can see it, so results release this and tasks acquire it.
std::atomic<uint64_t> results_sent{0};

void receive(const File& socket, std::span<char> into) {
  while (!into.empty()) {
    const size_t got = socket.read_some(into);
    if (got == 0) _exit(0);
    into = into.subspan(got);
  }
}

void send(const File& socket, Kind kind, std::string_view body) {
  results_sent.fetch_add(1, std::memory_order_release);
  socket.write(encode(MessageHeader{kind, body.size()}).append(body));
}

// The coordinator ends the job when it reads this. Leaving before then would look like a crash.
[[noreturn]] void report_failure(const File& socket, std::string_view message) {
  send(socket, Kind::failed, message);
  for (;;) pause();
}

void run_tasks(const File& socket, const MakeRunner& make_runner) {
  std::unique_ptr<TaskRunner> runner;
  for (std::string body;;) {
    MessageHeader header{};
    receive(socket, {reinterpret_cast<char*>(&header), sizeof header});
    body.resize(header.size);
    receive(socket, body);
    results_sent.load(std::memory_order_acquire);
    try {
      if (!runner) runner = make_runner();
      const TaskResult result = header.kind == Kind::settle ? runner->settle() : runner->run(body);
      send(socket, result.settled ? Kind::settled : Kind::unsettled, result.body);
    } catch (const std::bad_alloc&) {
      report_failure(socket, "a worker ran out of memory; lower --memory, --processes or --threads");
    } catch (const std::exception& error) {
      report_failure(socket, error.what());
    }
  }
}

// Nothing may unwind into the coordinator's frames, whose destructors would remove its output.
[[noreturn]] void serve(const File& socket, const MakeRunner& make_runner) {
  try {
    run_tasks(socket, make_runner);
  } catch (...) {
    _exit(2);
  }
  _exit(0);
}

}  // namespace

void be_worker(pid_t coordinator, std::span<const File> sockets, const MakeRunner& make_runner) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != coordinator) _exit(0);
  // A terminal signals the whole group; it is for the coordinator to stop the job.
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGTERM, SIG_DFL);
  for (const File& socket : sockets.subspan(1)) {
    try {
      std::thread([&] { serve(socket, make_runner); }).detach();
    } catch (const std::system_error& error) {
      const std::string message = fmt::format("cannot start a thread: {}; lower --threads", error.code().message());
      serve(sockets.front(), [&]() -> std::unique_ptr<TaskRunner> { throw Error(message); });
    }
  }
  serve(sockets.front(), make_runner);
}

}  // namespace millrace
