#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a sweep does to inputs and outputs as whole files.
namespace millrace::bench {

bool exists(const std::string& path);
// Absolute, with the links resolved as far as the path exists.
std::string resolve_path(const std::string& path);
// Whether `path` is `folder` or lies under it.
bool is_within(const std::string& path, const std::string& folder);
std::string folder_of(const std::string& path);
std::string file_name(const std::string& path);
void make_folder(const std::string& path);
void remove_tree(const std::string& path);

// `path` itself if it is a file, else all the files under it, sorted. None if it is absent.
std::vector<std::string> files_under(const std::string& path);

std::string checksum_text(std::string_view text);
// Of the files' bytes, joined.
std::string checksum_files(const std::vector<std::string>& paths);
// Of the lines under `path`, in whatever order and files they are.
std::string checksum_lines(const std::string& path);

void sync_files(const std::string& path);
// Waits for all pending writes of the file system that holds `path`, so that they disturb no timing.
void settle_disk(const std::string& path);

// Drops a file from the page cache, which needs no privilege. Throws if it stays there.
void evict(const std::string& path);

}  // namespace millrace::bench
