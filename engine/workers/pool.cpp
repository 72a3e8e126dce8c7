#include "engine/workers/pool.h"

#include <utility>  // Boost 1.74's Asio forgets this

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include <csignal>
#include <cstring>
#include <deque>

#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/base/wire.h"
#include "engine/workers/worker_process.h"

namespace millrace {
namespace {

namespace asio = boost::asio;
using Descriptor = asio::posix::stream_descriptor;
using Kind = MessageHeader::Kind;

struct Attempt {
  Task task;
  int failures = 0;
};

// The coordinator's view of one worker thread.
struct Slot {
  explicit Slot(asio::io_context& events) : socket(events) {}

  Descriptor socket;
  MessageHeader header{};
  std::string body;
  std::deque<Attempt> sent;  // the first is running
  std::deque<Attempt> unsettled;
  bool settling = false;
};

struct Worker {
  pid_t id = 0;
  std::vector<std::shared_ptr<Slot>> slots;
};

// Other processes hold copies of the descriptor, so closing it would not take it out of the event loop.
void close_watched(Descriptor& descriptor) {
  if (descriptor.is_open()) close(descriptor.release());
}

int reap(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

std::string describe_death(int status) {
  if (!WIFSIGNALED(status)) return fmt::format("left with status {}", WEXITSTATUS(status));
  const char* name = sigabbrev_np(WTERMSIG(status));
  return fmt::format("was ended by signal {} (SIG{})", WTERMSIG(status), name != nullptr ? name : "RT");
}

void allow_all_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

class WorkerPool::Loop {
 public:
  Loop(size_t processes, size_t threads, MakeRunner make_runner)
      : threads_(threads), make_runner_(std::move(make_runner)), workers_(processes) {}

  ~Loop() {
    for (const Worker& worker : workers_) {
      if (worker.id > 0) kill(worker.id, SIGKILL);
    }
    for (const Worker& worker : workers_) {
      if (worker.id > 0) reap(worker.id);
    }
  }

  void start_workers() {
    allow_all_descriptors();
    std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, as a parent may leave it, waitpid learns nothing
    for (Worker& worker : workers_) start(worker);
    if (stop_descriptor() >= 0) wake_when_readable(stop_, stop_descriptor());
  }

  void run(Phase& phase) {
    phase_ = &phase;
    for (;;) {
      throw_if_stopped();
      const bool starved = !hand_out();
      const int awaited = starved ? phase.waits_on() : -1;
      if (awaited >= 0 && !input_.is_open()) wake_when_readable(input_, awaited);
      if (starved && awaited < 0 && !ask_to_settle()) return;
      events_.run_one();
      events_.poll();
    }
  }

  uint64_t replaced_workers = 0;
  uint64_t retried_tasks = 0;

 private:
  void start(Worker& worker) {
    std::vector<File> far_ends;
    worker.slots.clear();
    for (size_t thread = 0; thread < threads_; ++thread) {
      std::array<int, 2> ends{};
      if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_system("connect to", "a worker");
      far_ends.emplace_back(ends[1], "the coordinator");
      worker.slots.emplace_back(std::make_shared<Slot>(events_))->socket.assign(ends[0]);
      listen(worker, worker.slots.back());
    }
    const pid_t coordinator = getpid();
    worker.id = fork();
    if (worker.id == 0) be_worker(coordinator, far_ends, make_runner_);
    if (worker.id < 0) fail_system("start", "a worker process");
  }

  void wake_when_readable(Descriptor& watcher, int descriptor) {
    const int flags = fcntl(descriptor, F_GETFL);
    watcher.assign(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    watcher.async_wait(Descriptor::wait_read, [&watcher](const auto& /*error*/) { close_watched(watcher); });
    fcntl(descriptor, F_SETFL, flags);  // Asio made it non-blocking, and it may be the shell's too
  }

  // Every thread gets a task before any gets a second, which saves it the wait for the coordinator. False if a thread
  // had room and there was no task for it.
  bool hand_out() {
    for (const size_t queued : {0, 1}) {
      for (const Worker& worker : workers_) {
        for (const auto& slot : worker.slots) {
          if (slot->settling || slot->sent.size() != queued) continue;
          if (queued > 0 && phase_->is_nearly_done(workers_.size() * threads_)) return true;
          if (!send_next(*slot)) return false;
        }
      }
    }
    return true;
  }

  bool send_next(Slot& slot) {
    if (!lost_.empty()) {
      assign(slot, std::move(lost_.front()));
      lost_.pop_front();
      return true;
    }
    std::optional<Task> task = phase_->next();
    if (task) assign(slot, {std::move(*task)});
    return task.has_value();
  }

  static void assign(Slot& slot, Attempt attempt) {
    send(slot, Kind::run, attempt.task.body);
    slot.sent.push_back(std::move(attempt));
  }

  // For when there are no more tasks. False if no thread has anything left to do.
  bool ask_to_settle() {
    bool busy = false;
    for (const Worker& worker : workers_) {
      for (const auto& slot : worker.slots) {
        if (slot->sent.empty() && !slot->unsettled.empty() && !std::exchange(slot->settling, true)) {
          send(*slot, Kind::settle, "");
        }
        busy = busy || slot->settling || !slot->sent.empty();
      }
    }
    return busy;
  }

  static void send(Slot& slot, Kind kind, std::string_view body) {
    boost::system::error_code seen_when_reading;
    asio::write(slot.socket, asio::buffer(encode(MessageHeader{kind, body.size()}).append(body)), seen_when_reading);
  }

  // Fills `buffer`, then calls `next`; unless the worker has died.
  void read(Worker& worker, const std::shared_ptr<Slot>& slot, asio::mutable_buffer buffer,
            std::function<void()> next) {
    asio::async_read(slot->socket, buffer, [this, &worker, slot, next = std::move(next)](const auto& error, size_t) {
      if (!slot->socket.is_open()) return;
      if (error) {
        replace(worker);
      } else {
        next();
      }
    });
  }

  void listen(Worker& worker, const std::shared_ptr<Slot>& slot) {
    read(worker, slot, asio::buffer(&slot->header, sizeof slot->header), [this, &worker, slot] {
      slot->body.resize(slot->header.size);
      read(worker, slot, asio::buffer(slot->body), [this, &worker, slot] {
        accept_result(*slot);
        listen(worker, slot);
      });
    });
  }

  void accept_result(Slot& slot) {
    if (slot.header.kind == Kind::failed) throw Error(slot.body);
    if (std::exchange(slot.settling, false)) {
      phase_->on_result(std::nullopt, slot.body);
    } else {
      slot.unsettled.push_back(std::move(slot.sent.front()));
      slot.sent.pop_front();
      phase_->on_result(slot.unsettled.back().task.id, slot.body);
    }
    if (slot.header.kind != Kind::settled) return;
    for (const Attempt& attempt : std::exchange(slot.unsettled, {})) phase_->on_settled(attempt.task.id);
  }

  void replace(Worker& worker) {
    kill(worker.id, SIGKILL);
    const int status = reap(std::exchange(worker.id, 0));
    throw_if_stopped();
    std::vector<Attempt> blamed;
    for (const auto& slot : worker.slots) {
      close_watched(slot->socket);
      retried_tasks += slot->unsettled.size() + (slot->sent.empty() ? 0 : 1);
      std::deque<Attempt>& in_hand = slot->settling ? slot->unsettled : slot->sent;
      if (!in_hand.empty()) {
        blame(blamed.emplace_back(std::move(in_hand.front())), status);
        in_hand.pop_front();
      }
      std::ranges::move(slot->unsettled, std::back_inserter(lost_));
      std::ranges::move(slot->sent, std::back_inserter(lost_));
    }
    ++replaced_workers;
    start(worker);
    // These go to the new worker. When many die at once, another may be dead already, and would cost an attempt.
    for (size_t thread = 0; thread < blamed.size(); ++thread) assign(*worker.slots[thread], std::move(blamed[thread]));
  }

  void blame(Attempt& attempt, int status) {
    phase_->on_crash(attempt.task.id);
    if (++attempt.failures < kAttempts) return;
    fail("{} failed {} times; the last time its worker {}. {}", attempt.task.name, kAttempts, describe_death(status),
         WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL ? "If the system is short of memory, lower --memory"
                                                            : "Look for a fault in the job's code");
  }

  asio::io_context events_{1};
  size_t threads_;
  MakeRunner make_runner_;
  std::vector<Worker> workers_;
  Descriptor stop_{events_};
  Descriptor input_{events_};
  Phase* phase_ = nullptr;
  std::deque<Attempt> lost_;
};

WorkerPool::WorkerPool(size_t processes, size_t threads, MakeRunner make_runner)
    : loop_(std::make_unique<Loop>(processes, threads, std::move(make_runner))) {
  loop_->start_workers();
}

WorkerPool::~WorkerPool() = default;

void WorkerPool::run(Phase& phase) { loop_->run(phase); }

uint64_t WorkerPool::replaced_workers() const { return loop_->replaced_workers; }

uint64_t WorkerPool::retried_tasks() const { return loop_->retried_tasks; }

}  // namespace millrace
