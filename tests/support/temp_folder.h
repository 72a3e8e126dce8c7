#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace millrace::testing {

// A new folder, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

  // Makes the folders on the way, and returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::string path_;
};

// Sorted, hidden names included.
std::vector<std::string> names_in(const std::string& folder);

// A path inside the checkout.
std::string source_path(std::string_view relative);

}  // namespace millrace::testing
