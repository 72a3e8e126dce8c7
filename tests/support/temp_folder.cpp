#include "tests/support/temp_folder.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/file.h"

namespace millrace::testing {

namespace fs = std::filesystem;

TempFolder::TempFolder() : path_(fs::temp_directory_path() / "millrace-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) fail_system("create", path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view contents) const {
  std::string path = *this / name;
  fs::create_directories(fs::path(path).parent_path());
  File::create(path).write(contents);
  return path;
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

std::string source_path(std::string_view relative) {
  const char* root = std::getenv("MILLRACE_SOURCE");
  return fs::absolute(root != nullptr ? root : ".") / relative;
}

}  // namespace millrace::testing
