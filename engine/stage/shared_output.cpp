#include "engine/stage/shared_output.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstring>
#include <random>

#include "engine/base/error.h"

namespace millrace::stage {

SharedOutput::SharedOutput(const std::string& target, bool overwrite, const StagedFolder::OwnName& is_own,
                           const std::vector<std::string>& inputs)
    : output_(target, overwrite, is_own, inputs), work_(target, overwrite, is_own) {
  if (mkdir(work_path().c_str(), 0777) != 0) fail_system("create", work_path());
}

// One level down: a staging folder stays locked while it lives, and an attempt locks its parent to commit.
std::string SharedOutput::work_path(std::string_view name) const { return work_.path_of(fmt::format("work/{}", name)); }

void SharedOutput::adopt(std::string_view attempt, std::string_view name) const {
  const std::string path = work_path(fmt::format("{}/{}", attempt, name));
  if (std::rename(path.c_str(), output_.path_of(name).c_str()) != 0) fail_system("move", path);
}

void check_visible(const std::string& path, std::string_view what) {
  if (access(path.c_str(), R_OK) == 0) return;
  const std::string cause = std::strerror(errno);
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), HOST_NAME_MAX);
  fail(
      "the executor on {} cannot see {} {}: {}\n  use a file system that every machine mounts at the same path, and "
      "that the executors' user may read and write",
      escape(host.data()), what, escape(path), cause);
}

std::string new_attempt(const std::string& work) {
  check_visible(work, "the output's work folder");
  std::random_device random;
  return fmt::format("attempt-{:08x}{:08x}", random(), random());
}

}  // namespace millrace::stage
