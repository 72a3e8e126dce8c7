#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/file.h"

namespace millrace {

// An output folder that appears whole and synced, or not at all. Files are written into a hidden folder beside it,
// which the destructor removes; one left by a killed process is removed by the next writer of the same output.
class StagedFolder {
 public:
  // Tells the names that this command writes from all others, which --overwrite must never delete.
  using OwnName = std::function<bool(std::string_view)>;

  // Refuses at once a `target` that exists and may not be replaced.
  StagedFolder(const std::string& target, bool overwrite, OwnName is_own, const std::vector<std::string>& inputs = {});
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;
  ~StagedFolder();

  std::string path_of(std::string_view name) const;
  // Errors call the file by its final name.
  File create(std::string_view name) const;
  File reopen(std::string_view name) const;

  // Syncs every file, then gives the folder its name. Of two writers that race, one throws.
  void commit();

 private:
  void check_replaceable() const;
  void remove_abandoned() const;
  void sync_files() const;
  File open(std::string_view name, int flags) const;

  std::string shown_;   // as the user wrote it
  std::string parent_;  // links resolved
  std::string target_;
  std::string staging_prefix_;
  std::string staging_;
  OwnName is_own_;
  uint64_t replaced_inode_ = 0;  // of the folder found at the start, if any
  File lock_;                    // on the staging folder: held means not abandoned
};

// "part-r-00007": the name of a job's output part.
std::string part_name(uint32_t partition);

// Parts, _SUCCESS and _bad-lines.
bool is_job_output_name(std::string_view name);

}  // namespace millrace
