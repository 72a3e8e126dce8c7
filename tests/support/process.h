#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>

#include "engine/base/file.h"
#include "engine/base/program.h"

namespace millrace::testing {

struct Outcome {
  int status;  // the exit status, or minus the signal that ended it
  std::string out;
  std::string err;
};

// A running program with a pipe on stdin, and stdout and stderr captured. Killed if it is still running at the end.
class Process {
 public:
  // `prepare` runs in the child before the program starts: for limits, redirections and the working folder.
  explicit Process(const Arguments& command, const std::function<void()>& prepare = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  // Returns once the program has taken all but a pipe's worth, or has ended.
  void send(std::string_view input) const;
  // Closes stdin and waits.
  Outcome finish();

 private:
  pid_t id_;
  File input_;
  File out_;
  File err_;
};

// The program under test, followed by `arguments`.
Arguments millrace_command(Arguments arguments);

Outcome run_command(const Arguments& command, std::string_view input = "");
Outcome run_millrace(const Arguments& arguments, std::string_view input = "");

}  // namespace millrace::testing
