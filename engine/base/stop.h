#pragma once

namespace millrace {

// Unwinds a command that a signal has ended, so that destructors clean up. Not a std::exception: code that turns
// errors into verdicts must not swallow it.
struct Stopped {
  int signal;
};

// From now on SIGINT, SIGTERM and SIGHUP interrupt system calls and make throw_if_stopped throw. SIGPIPE and SIGXFSZ
// become write errors.
void catch_stop_signals();

// Long loops call this, and so does every read and write of a File.
void throw_if_stopped();

// Becomes readable on a stop signal, for event loops. Owned here; -1 before catch_stop_signals.
int stop_descriptor();

}  // namespace millrace
