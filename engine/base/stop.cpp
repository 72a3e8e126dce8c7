#include "engine/base/stop.h"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

namespace millrace {
namespace {

std::atomic<int> stop_signal{0};
int stop_event = -1;

void on_stop_signal(int signal) {
  stop_signal = signal;
  eventfd_write(stop_event, 1);
}

// Unlike SIG_IGN, a handler is not inherited by the programs that a sweep starts.
void on_write_signal(int /*signal*/) {}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_stop_signals() {
  stop_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  handle(SIGINT, on_stop_signal);
  handle(SIGTERM, on_stop_signal);
  const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) handle(SIGHUP, on_stop_signal);
  handle(SIGPIPE, on_write_signal);
  handle(SIGXFSZ, on_write_signal);
}

void throw_if_stopped() {
  if (const int signal = stop_signal.load(std::memory_order_relaxed)) throw Stopped{signal};
}

int stop_descriptor() { return stop_event; }

}  // namespace millrace
