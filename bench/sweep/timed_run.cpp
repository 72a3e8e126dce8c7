#include "bench/sweep/timed_run.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>

#include "bench/sweep/files.h"
#include "bench/sweep/process_tree.h"
#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/stop.h"

// Each run has a keeper: a forked process that starts the command, times it and sends the Timing back over a socket.
// It kills the whole tree when that socket closes, which the kernel sees to however the sweep ends.
namespace millrace::bench {
namespace {

constexpr int kKeeperSocket = STDERR_FILENO + 1;

// posix_spawn copies no page tables, so the sweep's own size adds nothing to the time. Returns 0 or an errno.
int spawn(Arguments command, const std::array<int, 3>& streams, pid_t& id) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.at(i), i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // No blocked signals, and a group of its own, so that a script's `kill 0` spares the keeper.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id, words.front(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

File start_cat(const std::vector<std::string>& files, const File& errors) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("create", "a pipe");
  File reader(ends[0], "a pipe");
  const File writer(ends[1], "a pipe");
  Arguments command{"cat", "--"};
  command.insert(command.end(), files.begin(), files.end());
  pid_t id = 0;
  if (const int error = spawn(command, {STDIN_FILENO, writer.descriptor(), errors.descriptor()}, id)) {
    fail_system("run", "cat", error);
  }
  return reader;
}

double own_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

class Keeper {
 public:
  explicit Keeper(const Launch& launch) : launch_(launch) {}
  ~Keeper() { tree_.kill_all(); }

  Timing run() {
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    const File endings(signalfd(-1, &child_ended, SFD_CLOEXEC), "signals");
    start();
    while (timing_.start_error == 0 && reap()) {
      timing_.timed_out = launch_.timeout_seconds > 0 && watch_.seconds() >= launch_.timeout_seconds;
      if (timing_.timed_out) return timing_;
      if (watch_.seconds() >= next_sample_) sample_memory();
      pause(endings);
    }
    if (!launch_.synced_path.empty()) sync_files(launch_.synced_path);
    timing_.seconds = watch_.seconds();
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    timing_.cpu_seconds = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return timing_;
  }

 private:
  void start() {
    const File out = File::create(launch_.stdout_path);
    const File errors = File::create(launch_.stderr_path);
    File in = File::open_to_read(launch_.stdin_path);
    sample_memory();  // of nothing yet: its cost sets the time of the first real one
    watch_ = {};
    if (!launch_.piped_files.empty()) in = start_cat(launch_.piped_files, errors);
    timing_.start_error = spawn(launch_.command, {in.descriptor(), out.descriptor(), errors.descriptor()}, command_);
  }

  // Returns whether any process is left.
  bool reap() {
    for (;;) {
      int status = 0;
      const pid_t ended = waitpid(-1, &status, WNOHANG);
      if (ended <= 0) return ended == 0;
      if (ended == command_) timing_.wait_status = status;
    }
  }

  void sample_memory() {
    const double before = own_cpu_seconds();
    timing_.peak_bytes = std::max(timing_.peak_bytes, tree_.memory());
    next_sample_ = watch_.seconds() + (own_cpu_seconds() - before) / launch_.sampling_share;
  }

  // Until a child ends, or a sample or the timeout is due.
  void pause(const File& endings) {
    const double due = launch_.timeout_seconds > 0 ? std::min(next_sample_, launch_.timeout_seconds) : next_sample_;
    std::array<pollfd, 2> events{{{kKeeperSocket, POLLIN, 0}, {endings.descriptor(), POLLIN, 0}}};
    poll(events.data(), events.size(), 1 + static_cast<int>(std::max(due - watch_.seconds(), 0.0) * 1000));
    if (events[0].revents != 0) fail("the sweep has ended");
    if (events[1].revents != 0) {
      std::array<char, sizeof(signalfd_siginfo)> ignored;
      endings.read_some(ignored);
    }
  }

  const Launch& launch_;
  ProcessTree tree_;
  Stopwatch watch_;
  pid_t command_ = 0;
  double next_sample_ = 0;
  Timing timing_;
};

// Sends a Timing and exits with 0, or sends an error's text and exits with 1.
[[noreturn]] void become_keeper(const Launch& launch, int socket) {
  // Whatever is aimed at the sweep's terminal, group or name must leave this process alive to clean up.
  setsid();
  prctl(PR_SET_NAME, "sweep-keeper");
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, nullptr);
  dup2(socket, kKeeperSocket);
  fcntl(kKeeperSocket, F_SETFD, FD_CLOEXEC);
  closefrom(kKeeperSocket + 1);
  try {
    const Timing timing = Keeper(launch).run();
    send(kKeeperSocket, &timing, sizeof timing, 0);
    _exit(0);
  } catch (const std::exception& error) {
    send(kKeeperSocket, error.what(), std::string_view(error.what()).size(), 0);
  } catch (const Stopped&) {
    _exit(1);  // The sweep has had the same signal.
  }
  _exit(1);
}

}  // namespace

Timing run_timed(const Launch& launch) {
  throw_if_stopped();
  std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, no exit status is kept.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("create", "a socket");
  const File ours(ends[0], "a socket");
  File theirs(ends[1], "a socket");
  const pid_t keeper = fork();
  if (keeper < 0) fail_system("start", launch.command.front());
  if (keeper == 0) become_keeper(launch, theirs.descriptor());
  theirs = File();

  std::array<pollfd, 2> events{{{ours.descriptor(), POLLIN, 0}, {stop_descriptor(), POLLIN, 0}}};
  while (poll(events.data(), events.size(), -1) < 0 && errno == EINTR) continue;
  shutdown(ours.descriptor(), SHUT_WR);
  int status = 0;
  while (waitpid(keeper, &status, 0) < 0 && errno == EINTR) continue;

  std::array<char, 4096> reply;
  const size_t size = ours.read_some(reply);
  if (status != 0) {
    fail("cannot time {}: {}", escape(launch.command.front()),
         size > 0 ? std::string_view(reply.data(), size) : "the process that watched it was killed");
  }
  Timing timing;
  std::copy_n(reply.data(), sizeof timing, reinterpret_cast<char*>(&timing));
  return timing;
}

}  // namespace millrace::bench
