#include "bench/sweep/host.h"

#include <sys/utsname.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "bench/sweep/files.h"
#include "bench/sweep/proc_file.h"
#include "engine/base/console.h"
#include "engine/base/machine.h"

namespace millrace::bench {
namespace {

std::string installed_suites_folder() { return folder_of(own_program()) + "/" MILLRACE_SUITES_FROM_PROGRAM; }

bool runs_from_checkout() { return !exists(installed_suites_folder()) && exists(MILLRACE_SOURCE_ROOT); }

}  // namespace

Machine describe_host() {
  utsname names{};
  uname(&names);
  const std::string cpu = proc_text(read_proc_file("/proc/cpuinfo"), "model name");
  return {cpu.empty() ? names.machine : cpu, usable_cores(),
          proc_number(read_proc_file("/proc/meminfo"), "MemTotal") * 1024,
          fmt::format("{} {}", names.sysname, names.release)};
}

double probe_pace() {
  std::atomic<size_t> kept{0};  // so that the work is not optimised away
  const auto work = [&] {
    const std::string text(1 << 20, 'x');
    for (int i = 0; i < 400; ++i) kept += checksum_text(text).front();
  };
  const Stopwatch watch;
  {
    std::vector<std::jthread> threads(usable_cores());
    for (std::jthread& thread : threads) thread = std::jthread(work);
  }
  return watch.seconds();
}

std::string own_program() { return resolve_path("/proc/self/exe"); }

std::string own_version() { return fmt::format("{} (build {:.8})", MILLRACE_VERSION, checksum_files({own_program()})); }

std::string shipped_suites_folder() {
  return resolve_path(runs_from_checkout() ? MILLRACE_SOURCE_ROOT "/bench/suites" : installed_suites_folder());
}

std::string default_peers_folder() {
  if (const char* folder = std::getenv("MILLRACE_PEERS"); folder != nullptr && *folder != '\0') return folder;
  return runs_from_checkout() ? MILLRACE_SOURCE_ROOT "/.peers" : ".peers";
}

}  // namespace millrace::bench
