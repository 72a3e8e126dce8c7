#include "engine/base/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/base/file.h"

namespace millrace {
namespace {

// Empty where the kernel has no such file.
std::string kernel_file(const std::string& path) {
  const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
  std::array<char, 8192> buffer;
  const ssize_t size = read(file.descriptor(), buffer.data(), buffer.size());
  return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

// The number after `label`. None for "max" and "-1", which mean no limit.
std::optional<uint64_t> number_in(std::string_view text, std::string_view label = "") {
  const size_t at = text.find(label);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', at + label.size())));
  uint64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return {};
  return value;
}

struct Cgroup {
  std::string folder;
  bool unified;
};

// This process's cgroup for `controller` and every one above it, since each may set a limit.
std::vector<Cgroup> cgroups(const std::string& root, const std::string& controller) {
  const std::string table = kernel_file(root + "/proc/self/cgroup");
  size_t at = std::min(table.find(controller + ":/"), table.find(controller + ","));
  const bool unified = at == std::string::npos;
  if (unified) at = table.find("0::");
  if (at == std::string::npos) return {};
  const size_t start = std::min(table.size(), table.find('/', at));
  std::string path = table.substr(start, table.find('\n', start) - start);
  if (path == "/") path.clear();
  const std::string mount = root + "/sys/fs/cgroup" + (unified ? "" : "/" + controller);
  std::vector<Cgroup> found{{mount + path, unified}};
  while (!path.empty()) {
    path.resize(path.rfind('/'));
    found.push_back({mount + path, unified});
  }
  return found;
}

}  // namespace

unsigned usable_cores(const std::string& root) {
  cpu_set_t mask;
  uint64_t cores = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : sysconf(_SC_NPROCESSORS_ONLN);
  for (const auto& [folder, unified] : cgroups(root, "cpu")) {
    const std::string limit = kernel_file(folder + (unified ? "/cpu.max" : "/cpu.cfs_quota_us"));
    const auto quota = number_in(limit);
    if (!quota) continue;
    const auto period = unified ? number_in(limit, " ") : number_in(kernel_file(folder + "/cpu.cfs_period_us"));
    if (period && *period > 0) cores = std::min(cores, (*quota + *period - 1) / *period);
  }
  return std::max<unsigned>(cores, 1);
}

uint64_t available_memory(const std::string& root) {
  constexpr uint64_t kAssumedKibibytes = 1 << 20;
  uint64_t bytes = number_in(kernel_file(root + "/proc/meminfo"), "MemAvailable:").value_or(kAssumedKibibytes) * 1024;
  for (const auto& [folder, unified] : cgroups(root, "memory")) {
    const auto limit = number_in(kernel_file(folder + (unified ? "/memory.max" : "/memory.limit_in_bytes")));
    if (!limit || *limit > uint64_t{1} << 62) continue;
    // Page cache is given back under pressure, so only anonymous and shared memory count as used.
    const std::string usage = "\n" + kernel_file(folder + "/memory.stat");
    const uint64_t used = number_in(usage, unified ? "\nanon " : "\ntotal_rss ").value_or(0) +
                          number_in(usage, unified ? "\nshmem " : "\ntotal_shmem ").value_or(0);
    bytes = std::min(bytes, *limit - std::min(*limit, used));
  }
  return bytes;
}

}  // namespace millrace
