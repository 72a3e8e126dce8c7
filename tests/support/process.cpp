#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "engine/base/error.h"

namespace millrace::testing {
namespace {

File capture_file() {
  File file(memfd_create("capture", MFD_CLOEXEC), "captured output");
  fcntl(file.descriptor(), F_SETFL, O_APPEND);
  return file;
}

std::string contents(const File& file) {
  std::string text(file.size(), '\0');
  file.read_at(text, 0);
  return text;
}

}  // namespace

Process::Process(const Arguments& command, const std::function<void()>& prepare)
    : out_(capture_file()), err_(capture_file()) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("create", "a pipe");
  const File child_end(ends[0], "pipe");
  input_ = File(ends[1], "pipe");
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) fail_system("start", command.front());
  if (id_ == 0) {
    std::signal(SIGPIPE, SIG_DFL);
    dup2(child_end.descriptor(), STDIN_FILENO);
    dup2(out_.descriptor(), STDOUT_FILENO);
    dup2(err_.descriptor(), STDERR_FILENO);
    if (prepare) prepare();
    execvp(words.front(), words.data());
    _exit(127);
  }
}

Process::~Process() {
  if (id_ <= 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::send(std::string_view input) const {
  while (!input.empty()) {
    const ssize_t taken = write(input_.descriptor(), input.data(), input.size());
    if (taken < 0) return;
    input.remove_prefix(taken);
  }
}

Outcome Process::finish() {
  input_ = File();
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), contents(out_), contents(err_)};
}

Arguments millrace_command(Arguments arguments) {
  const char* program = std::getenv("MILLRACE");
  arguments.insert(arguments.begin(), std::filesystem::absolute(program != nullptr ? program : "build/tools/millrace"));
  return arguments;
}

Outcome run_command(const Arguments& command, std::string_view input) {
  Process process(command);
  process.send(input);
  return process.finish();
}

Outcome run_millrace(const Arguments& arguments, std::string_view input) {
  return run_command(millrace_command(arguments), input);
}

}  // namespace millrace::testing
