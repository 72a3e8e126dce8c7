#include "engine/base/staged_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <random>

#include "engine/base/error.h"
#include "engine/base/stop.h"

namespace millrace {
namespace {

namespace fs = std::filesystem;

// Beyond this many files, one sync of the file system is quicker than one for each.
constexpr size_t kMostSingleSyncs = 16;

uint64_t inode_of(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

fs::path resolve(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) fail_system("use", path, error.value());
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

// Writers in one parent folder take turns to stage and to commit. A folder that cannot be read cannot be locked,
// which costs only the tidy handling of races.
File lock_folder(const std::string& path) {
  File folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), path);
  while (flock(folder.descriptor(), LOCK_EX) != 0 && errno == EINTR) throw_if_stopped();
  return folder;
}

}  // namespace

StagedFolder::StagedFolder(const std::string& target, bool overwrite, OwnName is_own,
                           const std::vector<std::string>& inputs)
    : shown_(target), is_own_(std::move(is_own)) {
  if (target.empty()) fail("the output folder's name is empty; give one to -o");
  const fs::path resolved = resolve(target);
  target_ = resolved;
  parent_ = resolved.parent_path();
  staging_prefix_ = fmt::format(".{:.200}.millrace-", resolved.filename().string());
  replaced_inode_ = inode_of(target_);
  if (replaced_inode_ != 0) {
    if (!overwrite) fail("{} already exists; choose another name, or replace it with --overwrite", escape(shown_));
    for (const std::string& input : inputs) {
      std::error_code no_such_path;
      if ((fs::canonical(input, no_such_path).string() + "/").starts_with(target_ + "/")) {
        fail("{} holds the input {}, so it cannot be replaced; choose another name", escape(shown_), escape(input));
      }
    }
    check_replaceable();
  }
  std::error_code error;
  fs::create_directories(parent_, error);
  if (error) fail_system("create", shown_, error.value());
  const File turn = lock_folder(parent_);
  remove_abandoned();
  staging_ = fmt::format("{}/{}{:08x}", parent_, staging_prefix_, std::random_device()());
  if (mkdir(staging_.c_str(), 0777) != 0) fail_system("create", shown_);
  lock_ = lock_folder(staging_);
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
}

std::string StagedFolder::path_of(std::string_view name) const { return fmt::format("{}/{}", staging_, name); }

File StagedFolder::open(std::string_view name, int flags) const {
  throw_if_stopped();
  const std::string shown = fs::path(shown_) / name;
  File file(::open(path_of(name).c_str(), flags | O_CLOEXEC, 0666), shown);
  if (file.descriptor() < 0) fail_system("write", shown);
  return file;
}

File StagedFolder::create(std::string_view name) const { return open(name, O_WRONLY | O_CREAT | O_TRUNC); }

File StagedFolder::reopen(std::string_view name) const { return open(name, O_WRONLY); }

void StagedFolder::check_replaceable() const {
  if (!fs::is_directory(target_)) fail("{} is not a folder, so it cannot be replaced; choose another name", shown_);
  for (const fs::directory_entry& entry : fs::directory_iterator(target_)) {
    const std::string name = entry.path().filename();
    if (!fs::is_regular_file(entry.symlink_status()) || !is_own_(name)) {
      fail("{} holds {}, which this command does not write, so it cannot be replaced; choose another name",
           escape(shown_), quote(name));
    }
  }
}

void StagedFolder::remove_abandoned() const {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent_, ignored)) {
    if (!entry.path().filename().string().starts_with(staging_prefix_)) continue;
    const File folder(::open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), entry.path());
    if (flock(folder.descriptor(), LOCK_EX | LOCK_NB) == 0) fs::remove_all(entry.path(), ignored);
  }
}

void StagedFolder::sync_files() const {
  const std::vector<fs::path> files(fs::directory_iterator{staging_}, fs::directory_iterator{});
  if (files.size() > kMostSingleSyncs) {
    if (syncfs(lock_.descriptor()) != 0) fail_system("write", shown_);
    return;
  }
  for (const fs::path& file : files) open(file.filename().string(), O_RDONLY).sync();
  lock_.sync();
}

void StagedFolder::commit() {
  sync_files();
  const File turn = lock_folder(parent_);
  throw_if_stopped();
  const uint64_t found = inode_of(target_);
  if (found != 0 && found != replaced_inode_) {
    fail("another run wrote {} first, and its output stands; choose another name", escape(shown_));
  }
  if (found == 0) {
    if (rename(staging_.c_str(), target_.c_str()) != 0) fail_system("create", shown_);
  } else {
    check_replaceable();
    // The earlier output takes the staging name, and the destructor removes it.
    if (renameat2(AT_FDCWD, staging_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) != 0) {
      fail_system("replace", shown_);
    }
  }
  if (turn.descriptor() >= 0 && fsync(turn.descriptor()) != 0) fail_system("write", shown_);
}

std::string part_name(uint32_t partition) { return fmt::format("part-r-{:05}", partition); }

bool is_job_output_name(std::string_view name) {
  constexpr std::string_view kPrefix = "part-r-";
  const bool is_part = name.starts_with(kPrefix) && name.size() == part_name(0).size() &&
                       name.find_first_not_of("0123456789", kPrefix.size()) == std::string_view::npos;
  return is_part || name == "_SUCCESS" || name == "_bad-lines";
}

}  // namespace millrace
