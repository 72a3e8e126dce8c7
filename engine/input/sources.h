#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace millrace {

enum class Compression : uint8_t { none, gzip, bzip2, zstd };

// One input file, as it was when the job started.
struct Source {
  std::string path;  // "-" for stdin
  std::string name;  // for messages
  Compression compression = Compression::none;
  bool is_regular = false;  // it has a size, and can be opened and read again; not so stdin or a pipe
  uint64_t size = 0;        // bytes past this are not read
  uint64_t inode = 0;       // tells a file that was replaced since

  void members(auto& visit) { visit(path, name, compression, is_regular, size, inode); }
};

// The files that INPUT arguments stand for, in input order. Opens none of them.
std::vector<Source> list_sources(const std::vector<std::string>& inputs);

// Every path through which those arguments are read: for refusing to write over one.
std::vector<std::string> paths_read(const std::vector<std::string>& inputs);

}  // namespace millrace
