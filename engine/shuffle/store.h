#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/file.h"

namespace millrace {

// A byte range in the store. The address's top byte says where: 0 for memory, or a scratch file's number.
struct Extent {
  uint64_t address = 0;
  uint64_t size = 0;

  Extent part(uint64_t offset, uint64_t length) const { return {address + offset, length}; }
};

// Append-only storage that all of a job's processes share, and that outlives any worker: shared memory while its
// budget lasts, then unlinked scratch files. The coordinator makes it before it forks. Safe from any thread.
class Store {
 public:
  Store(uint64_t memory_budget, const std::string& scratch_folder, size_t scratch_files);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  Extent allocate(uint64_t size);
  // `pieces` together are at most extent.size bytes.
  void write(Extent extent, std::span<const std::string_view> pieces);
  void write(Extent extent, std::string_view bytes) { write(extent, std::span(&bytes, 1)); }
  Extent append(std::span<const std::string_view> pieces);
  Extent append(std::string_view bytes) { return append(std::span(&bytes, 1)); }

  // The bytes, followed by kPadding readable ones: in place if they are in memory, else in `buffer`.
  std::string_view read(Extent extent, std::string& buffer) const;
  // Calls `visit` with the bytes, in pieces of bounded size.
  template <typename Visit>
  void read_in_pieces(Extent extent, std::string& buffer, Visit visit) const {
    constexpr uint64_t kPiece = 1 << 20;
    for (uint64_t done = 0; done < extent.size; done += kPiece) {
      visit(read(extent.part(done, std::min(kPiece, extent.size - done)), buffer));
    }
  }
  void prefetch(Extent extent) const;

  // Gets the next few pages ready, so that whoever allocates them need not.
  void prepare_ahead();
  // Gives back the memory and disk space under extents that nothing will read again.
  void release(std::vector<Extent> extents);

  uint64_t spilled_bytes() const;

 private:
  static constexpr size_t kMostFiles = 16;

  // How much of each place is taken. Shared between processes.
  struct Ends {
    std::atomic<uint64_t> memory;
    std::atomic<uint64_t> huge_pages;
    std::atomic<uint64_t> next_file;
    std::array<std::atomic<uint64_t>, kMostFiles> files;
  };

  void make_huge_pages(uint64_t end);
  const File& file_of(Extent extent) const;

  File memory_file_;
  uint64_t capacity_;
  void* reservation_;
  char* memory_;
  Ends* ends_;
  std::vector<File> files_;
  std::string why_no_files_;  // an error only for a job that spills
};

// Reuses extents whose contents the coordinator has finished with, since fresh memory is dear.
class ExtentPool {
 public:
  explicit ExtentPool(Store& store) : store_(store) {}

  Extent take(uint64_t size);
  void give_back(Extent extent);

 private:
  Store& store_;
  std::multimap<uint64_t, uint64_t> free_;  // capacity to address
};

}  // namespace millrace
