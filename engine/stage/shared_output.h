#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/staged_folder.h"

// A cluster may run a task twice, even at once, and a lost attempt may still be writing when the job ends. So each
// attempt writes a folder of its own in a hidden work folder, and the driver takes files from one attempt of each task.
namespace millrace::stage {

// The driver's side.
class SharedOutput {
 public:
  SharedOutput(const std::string& target, bool overwrite, const StagedFolder::OwnName& is_own,
               const std::vector<std::string>& inputs = {});

  std::string work_path(std::string_view name = "") const;
  // Moves a file of a finished attempt into the output.
  void adopt(std::string_view attempt, std::string_view name) const;
  StagedFolder& folder() { return output_; }

 private:
  StagedFolder output_;
  StagedFolder work_;  // never committed, so it is removed as any staging is
};

// Throws, with what to do about it, unless this machine sees `path`.
void check_visible(const std::string& path, std::string_view what);

// A name in `work` that no other attempt has. Throws unless this machine sees `work`.
std::string new_attempt(const std::string& work);

}  // namespace millrace::stage
