#include "tests/engine/support.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <iterator>
#include <sstream>

#include "engine/base/error.h"
#include "tests/engine/library/trap.h"

namespace millrace::testing {

Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string built_program(std::string_view path) {
  const std::string program = millrace_command({}).front();
  return fmt::format("{}/../{}", program.substr(0, program.rfind('/')), path);
}

Arguments trial_job(const std::string& name) { return {built_program("tests/engine/trial_jobs"), name}; }

std::string Dice::text(size_t size, std::string_view alphabet) {
  std::string text(size, '\0');
  for (char& c : text) c = alphabet[below(alphabet.size())];
  return text;
}

void expect_same_text(std::string_view found, std::string_view expected) {
  if (found == expected) return;
  const size_t at = std::ranges::mismatch(found, expected).in1 - found.begin();
  const size_t from = at - std::min<size_t>(at, 30);
  ADD_FAILURE() << "at byte " << at << ", found " << quote(found.substr(from)) << " instead of "
                << quote(expected.substr(from));
}

std::string folder_text(const std::string& folder) {
  std::string text;
  for (const std::string& name : names_in(folder)) text += name + ":\n" + read_file(folder + "/" + name);
  return text;
}

uint64_t statistic(const std::string& path, const std::string& name) {
  const std::string json = read_file(path);
  return std::stoull(json.substr(json.find('"' + name + '"')).substr(name.size() + 3));
}

std::string counters_in(const std::string& path) {
  const std::string json = read_file(path);
  const std::string rest = json.substr(json.find("\"counters\""));
  return rest.substr(0, rest.find('}'));
}

std::string numbered_words(size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += "word" + std::to_string(1'000'000 + i) + '\n';
  return text;
}

std::string counted_words(std::string_view text) {
  std::map<std::string, int> counts;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) ++counts[word];
  std::string lines;
  for (const auto& [word, count] : counts) lines += word + '\t' + std::to_string(count) + '\n';
  return lines;
}

std::string generate(const std::string& folder, const Arguments& arguments) {
  const Outcome outcome = run_millrace(Arguments{"generate", "-o", folder} + arguments);
  if (outcome.status != 0) throw Error(outcome.err);
  return folder + "/" + names_in(folder).back();
}

void redirect(int descriptor, const std::string& path, int flags) {
  dup2(File::open(path, flags).descriptor(), descriptor);
}

bool ends_within(const Process& process, double seconds) {
  const File ending(static_cast<int>(syscall(SYS_pidfd_open, process.id(), 0)), "a process");
  pollfd wanted{ending.descriptor(), POLLIN, 0};
  const auto nanoseconds = static_cast<int64_t>(seconds * 1e9);
  const timespec limit{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  return ppoll(&wanted, 1, &limit, nullptr) > 0;
}

std::vector<pid_t> workers_of(pid_t coordinator) {
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", coordinator));
  return {std::istream_iterator<pid_t>(children), {}};
}

size_t kill_workers(pid_t coordinator) {
  const std::vector<pid_t> workers = workers_of(coordinator);
  for (const pid_t worker : workers) kill(worker, SIGKILL);
  return workers.size();
}

TrappedJob::TrappedJob(const std::string& step, const Arguments& arguments, const std::function<void()>& prepare) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("create", "a trap");
  trap_ = File(ends[0], "the trap");
  const File far_end(ends[1], "the trap");
  process_.emplace(trial_job(step) + arguments, [&] {
    dup2(far_end.descriptor(), kTrapDescriptor);
    if (prepare) prepare();
  });
}

pid_t TrappedJob::await() const {
  pid_t worker = 0;
  if (recv(trap_.descriptor(), &worker, sizeof worker, 0) <= 0) fail("the job ended before it reached the trap");
  return worker;
}

void TrappedJob::await_end() const {
  for (pid_t worker = 0; recv(trap_.descriptor(), &worker, sizeof worker, 0) > 0;) {
  }
}

Outcome TrappedJob::finish() {
  shutdown(trap_.descriptor(), SHUT_RDWR);
  return process_->finish();
}

}  // namespace millrace::testing
