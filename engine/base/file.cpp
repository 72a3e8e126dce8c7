#include "engine/base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/program.h"
#include "engine/base/stop.h"

namespace millrace {
namespace {

// Repeats a system call that a harmless signal interrupted.
template <typename Call>
size_t checked(std::string_view action, const std::string& name, Call call) {
  for (;;) {
    throw_if_stopped();
    const ssize_t result = call();
    if (result >= 0) return result;
    if (errno == EPIPE && name == File::standard_output().name()) throw Finished{};
    if (errno != EINTR) fail_system(action, name);
  }
}

}  // namespace

File::File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

File File::open(const std::string& path, int flags) {
  const char* action = (flags & O_CREAT) != 0 ? "create" : "open";
  return {static_cast<int>(checked(action, path, [&] { return ::open(path.c_str(), flags | O_CLOEXEC, 0666); })), path};
}

File File::open_to_read(const std::string& path) { return open(path, O_RDONLY); }

File File::create(const std::string& path) { return open(path, O_WRONLY | O_CREAT | O_TRUNC); }

File File::create_unnamed(const std::string& folder) {
  const std::string name = "a scratch file in " + folder;
  std::string path = folder + "/.millrace-XXXXXX";
  File file(mkostemp(path.data(), O_CLOEXEC), name);
  if (file.descriptor() < 0) fail_system("create", name);
  unlink(path.c_str());
  return file;
}

File File::standard_input() { return {STDIN_FILENO, "stdin"}; }

const File& File::standard_output() {
  static const File output(STDOUT_FILENO, "stdout");
  return output;
}

uint64_t File::size() const {
  struct stat status{};
  checked("examine", name_, [&] { return fstat(descriptor_, &status); });
  return status.st_size;
}

void File::widen_pipe() const {
  constexpr int kSize = 1 << 20;  // the most that Linux gives an ordinary user by default
  fcntl(descriptor_, F_SETPIPE_SZ, kSize);
}

size_t File::read_some(std::span<char> into) const {
  return checked("read", name_, [&] { return ::read(descriptor_, into.data(), into.size()); });
}

size_t File::read_at(std::span<char> into, uint64_t offset) const {
  size_t done = 0;
  while (done < into.size()) {
    const size_t got = checked("read", name_, [&] {
      return pread(descriptor_, into.data() + done, into.size() - done, static_cast<off_t>(offset + done));
    });
    if (got == 0) break;
    done += got;
  }
  return done;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked("write", name_, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
  }
}

void File::write_at(std::string_view bytes, uint64_t offset) const {
  for (size_t done = 0; done < bytes.size();) {
    done += checked("write", name_, [&] {
      return pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    });
  }
}

void File::reserve(uint64_t size) const { fallocate(descriptor_, 0, 0, static_cast<off_t>(size)); }

void File::start_sync(uint64_t offset, uint64_t size) const {
  sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(size), SYNC_FILE_RANGE_WRITE);
}

void File::sync() const {
  checked("write", name_, [&] { return fsync(descriptor_); });
}

void File::uncache(uint64_t offset, uint64_t size) const {
  posix_fadvise(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(size), POSIX_FADV_DONTNEED);
}

std::string read_file(const std::string& path) {
  const File file = File::open_to_read(path);
  std::string contents;
  std::array<char, 1 << 16> buffer;
  while (const size_t got = file.read_some(buffer)) contents.append(buffer.data(), got);
  return contents;
}

void replace_file(const std::string& path, std::string_view contents) {
  if (struct stat status{}; lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    File::create(path).write(contents);
    return;
  }
  const std::string draft = fmt::format("{}.{}.tmp", path, getpid());
  try {
    File::create(draft).write(contents);
    if (rename(draft.c_str(), path.c_str()) != 0) fail_system("write", path);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

std::string default_scratch_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/var/tmp";
}

}  // namespace millrace
