#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "engine/base/error.h"
#include "engine/base/file.h"

namespace millrace::bench {

// Empty if the file's process has gone.
inline std::string read_proc_file(const std::string& path) {
  try {
    return read_file(path);
  } catch (const Error&) {
    return "";
  }
}

// The value on the first line of the form "NAME: value"; empty without one.
inline std::string proc_text(const std::string& file, std::string_view name) {
  const size_t line = ("\n" + file).find("\n" + std::string(name));
  const size_t start = std::min(file.find_first_not_of(": \t", file.find(':', line)), file.size());
  return file.substr(start, file.find('\n', start) - start);
}

inline uint64_t proc_number(const std::string& file, std::string_view name) {
  return std::strtoull(proc_text(file, name).c_str(), nullptr, 10);
}

}  // namespace millrace::bench
