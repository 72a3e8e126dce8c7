#include "bench/sweep/process_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <set>
#include <sstream>

#include "bench/sweep/proc_file.h"
#include "engine/base/error.h"
#include "engine/base/file.h"

namespace millrace::bench {
namespace {

std::string status_of(pid_t id) { return read_proc_file(fmt::format("/proc/{}/status", id)); }

pid_t parent_in(const std::string& status) { return static_cast<pid_t>(proc_number(status, "PPid")); }

// Calls visit(folder's descriptor, name) for the entries that are numbers.
template <typename Visit>
void for_each_numbered(const std::string& path, Visit visit) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) return;
  while (const dirent* entry = readdir(folder.get())) {
    if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9') visit(dirfd(folder.get()), entry->d_name);
  }
}

// The size of a process's shared mappings of inodes that are not `counted` yet, which they then are.
uint64_t uncounted_mappings(pid_t id, std::set<ino_t>& counted) {
  std::istringstream lines(read_proc_file(fmt::format("/proc/{}/maps", id)));
  std::set<ino_t> found;
  uint64_t bytes = 0;
  for (std::string line; std::getline(lines, line);) {
    unsigned long start = 0;
    unsigned long end = 0;
    char sharing = 0;
    unsigned long inode = 0;
    const int fields = std::sscanf(line.c_str(), "%lx-%lx %*3c%c %*s %*s %lu", &start, &end, &sharing, &inode);
    const bool in_memory = line.ends_with("(deleted)") || line.find(" /dev/shm/") != std::string::npos;
    if (fields != 4 || sharing != 's' || !in_memory || counted.contains(inode)) continue;
    bytes += end - start;
    found.insert(inode);
  }
  counted.merge(found);
  return bytes;
}

}  // namespace

ProcessTree::ProcessTree() {
  if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) fail_system("watch", "a process tree");
  const File memfd(memfd_create("probe", MFD_CLOEXEC), "a memory file");
  struct stat status{};
  if (fstat(memfd.descriptor(), &status) != 0) fail_system("create", memfd.name());
  memfd_device_ = status.st_dev;
  for_each_numbered("/proc", [&](int, const char* name) { seen_[std::atoi(name)] = false; });
}

bool ProcessTree::is_member(pid_t id) {
  if (const auto found = seen_.find(id); found != seen_.end()) return found->second;
  const pid_t parent = parent_in(status_of(id));
  return seen_[id] = parent == getpid() || (parent != 0 && is_member(parent));
}

void ProcessTree::refresh() {
  std::map<pid_t, bool> alive;
  for_each_numbered("/proc", [&](int, const char* name) { alive[std::atoi(name)] = is_member(std::atoi(name)); });
  seen_ = std::move(alive);
}

uint64_t ProcessTree::memory() {
  refresh();
  std::map<pid_t, std::string> statuses;
  std::set<ino_t> counted;
  uint64_t bytes = 0;
  for (const auto& [id, member] : seen_) {
    if (!member) continue;
    statuses[id] = status_of(id);
    // A memfd that is filled by write() is in nobody's resident set.
    for_each_numbered(fmt::format("/proc/{}/fd", id), [&](int folder, const char* name) {
      struct stat file{};
      if (fstatat(folder, name, &file, 0) == 0 && file.st_dev == memfd_device_ && counted.insert(file.st_ino).second) {
        bytes += file.st_blocks * 512;
      }
    });
  }
  for (const auto& [id, status] : statuses) {
    const uint64_t anonymous = proc_number(status, "RssAnon");
    const auto parent = statuses.find(parent_in(status));
    // Between fork and exec, a child shows its parent's memory as its own.
    if (parent == statuses.end() || anonymous != proc_number(parent->second, "RssAnon")) bytes += anonymous * 1024;
    if (const uint64_t shared = proc_number(status, "RssShmem")) {
      bytes += std::min(shared * 1024, uncounted_mappings(id, counted));
    }
  }
  return bytes;
}

// Only children are signalled, since their ids cannot be reused before they are reaped. Their own become children next.
void ProcessTree::kill_all() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    for_each_numbered("/proc", [](int, const char* name) {
      if (parent_in(status_of(std::atoi(name))) == getpid()) kill(std::atoi(name), SIGKILL);
    });
    wait(nullptr);
  }
}

}  // namespace millrace::bench
