#include "bench/sweep/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/stop.h"
#include "engine/input/sources.h"

namespace millrace::bench {
namespace {

namespace fs = std::filesystem;

std::string hexadecimal(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

long major_faults() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_majflt;
}

// Touches pages across the file and sees whether each had to be read. mincore would be simpler, but it calls every
// page of another user's file resident.
bool is_on_disk_only(const File& file) {
  const uint64_t size = file.size();
  if (size == 0) return true;
  void* mapping = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (mapping == MAP_FAILED) fail_system("map", file.name());
  madvise(mapping, size, MADV_RANDOM);
  const long before = major_faults();
  long touched = 0;
  for (uint64_t offset = 0; offset < size; offset += std::max<uint64_t>(size / 32, 4 << 20), ++touched) {
    static_cast<const volatile char*>(mapping)[offset];
  }
  const long read = major_faults() - before;
  munmap(mapping, size);
  return read >= touched;
}

}  // namespace

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string resolve_path(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) fail_system("use", path, error.value());
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool is_within(const std::string& path, const std::string& folder) {
  return (resolve_path(path) + "/").starts_with((fs::path(resolve_path(folder)) / "").string());
}

std::string folder_of(const std::string& path) { return fs::path(resolve_path(path)).parent_path(); }

std::string file_name(const std::string& path) { return fs::path(path).filename(); }

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) fail_system("create", path, error.value());
}

void remove_tree(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (error) fail_system("remove", path, error.value());
}

std::vector<std::string> files_under(const std::string& path) {
  std::error_code absent;
  if (fs::is_regular_file(path, absent)) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path, absent)) {
    if (entry.is_regular_file(absent)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::string checksum_text(std::string_view text) { return hexadecimal(XXH3_128bits(text.data(), text.size())); }

std::string checksum_files(const std::vector<std::string>& paths) {
  XXH3_state_t state;
  XXH3_INITSTATE(&state);
  XXH3_128bits_reset(&state);
  std::vector<char> buffer(256 << 10);
  for (const std::string& path : paths) {
    const File file = File::open_to_read(path);
    while (const size_t got = file.read_some(buffer)) XXH3_128bits_update(&state, buffer.data(), got);
  }
  return hexadecimal(XXH3_128bits_digest(&state));
}

std::string checksum_lines(const std::string& path) {
  XXH128_hash_t sum{0, 0};
  for (const Source& source : list_sources({path})) {
    std::ifstream file(source.path);
    if (!file) fail_system("read", source.path);
    for (std::string line; std::getline(file, line); throw_if_stopped()) {
      const XXH128_hash_t hash = XXH3_128bits(line.data(), line.size());
      sum = {sum.low64 + hash.low64, sum.high64 + hash.high64};
    }
  }
  return hexadecimal(sum);
}

void sync_files(const std::string& path) {
  for (const std::string& file : files_under(path)) File::open_to_read(file).sync();
}

void settle_disk(const std::string& path) { syncfs(File::open_to_read(path).descriptor()); }

void evict(const std::string& path) {
  const File file = File::open_to_read(path);
  fdatasync(file.descriptor());  // Dirty pages cannot be dropped.
  file.uncache(0, 0);
  if (!is_on_disk_only(file)) {
    fail("{} stays in memory, so --cache cold is impossible; keep the data and -o on a disk, not on tmpfs",
         escape(path));
  }
  file.uncache(0, 0);
}

}  // namespace millrace::bench
