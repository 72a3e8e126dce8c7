#include "engine/input/sources.h"

#include <dirent.h>
#include <strings.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/stop.h"

namespace millrace {
namespace {

using FolderIds = std::set<std::pair<dev_t, ino_t>>;

Compression compression_of(const std::string& path) {
  const char* suffix = path.c_str() + std::min(path.rfind('.'), path.size());
  if (strcasecmp(suffix, ".gz") == 0) return Compression::gzip;
  if (strcasecmp(suffix, ".bz2") == 0) return Compression::bzip2;
  if (strcasecmp(suffix, ".zst") == 0) return Compression::zstd;
  return Compression::none;
}

Source source_at(const std::string& path, const struct stat& status) {
  const bool is_regular = S_ISREG(status.st_mode);
  return {path,         path, compression_of(path), is_regular, is_regular ? static_cast<uint64_t>(status.st_size) : 0,
          status.st_ino};
}

std::vector<std::string> visible_names(const std::string& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  if (!listing) fail_system("open", folder);
  std::vector<std::string> names;
  for (;;) {
    errno = 0;
    const dirent* entry = readdir(listing.get());
    if (entry == nullptr) break;
    if (entry->d_name[0] != '.' && entry->d_name[0] != '_') names.emplace_back(entry->d_name);
  }
  if (errno != 0) fail_system("read", folder);
  std::ranges::sort(names);
  return names;
}

// Links are followed, but no folder is entered twice: that ends loops, and counts `latest -> day2` once.
void add_folder(const std::string& folder, const struct stat& own, FolderIds& entered, std::vector<Source>& sources) {
  if (!entered.emplace(own.st_dev, own.st_ino).second) return;
  const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
  for (const std::string& name : visible_names(folder)) {
    throw_if_stopped();
    const std::string path = prefix + name;
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
      if (errno != ELOOP) fail_system("open", path);
    } else if (S_ISDIR(status.st_mode)) {
      add_folder(path, status, entered, sources);
    } else if (S_ISREG(status.st_mode)) {
      sources.push_back(source_at(path, status));
    }
  }
}

}  // namespace

std::vector<Source> list_sources(const std::vector<std::string>& inputs) {
  std::vector<Source> sources;
  for (const std::string& input : inputs) {
    struct stat status{};
    if (input == "-") {
      sources.push_back({.path = input, .name = "stdin"});
    } else if (stat(input.c_str(), &status) != 0) {
      fail_system("open", input);
    } else if (S_ISDIR(status.st_mode)) {
      FolderIds entered;
      add_folder(input, status, entered, sources);
    } else {
      sources.push_back(source_at(input, status));
    }
  }
  return sources;
}

std::vector<std::string> paths_read(const std::vector<std::string>& inputs) {
  std::vector<std::string> paths = inputs;
  for (const Source& source : list_sources(inputs)) paths.push_back(source.path == "-" ? "/dev/stdin" : source.path);
  return paths;
}

}  // namespace millrace
