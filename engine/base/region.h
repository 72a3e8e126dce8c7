#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace millrace {

inline constexpr size_t kHugePage = size_t{2} << 20;

// Private zeroed memory that costs nothing until it is touched. With `huge`, all but its start is in huge pages,
// which are several times cheaper for each byte; the start is not, so that small jobs stay small.
class Region {
 public:
  Region() = default;
  explicit Region(size_t size, bool huge = false);
  Region(Region&& other) noexcept;
  Region& operator=(Region&& other) noexcept;
  ~Region();

  char* data() const { return data_; }
  size_t size() const { return size_; }
  template <typename T>
  T* as() const {
    return reinterpret_cast<T*>(data_);
  }

 private:
  void* mapping_ = nullptr;
  size_t mapped_ = 0;
  char* data_ = nullptr;
  size_t size_ = 0;
};

// Hands out pieces that stay put until clear(). Each can be read 64 bytes past its end.
class Arena {
 public:
  explicit Arena(bool huge = false) : huge_(huge) {}

  char* allocate(size_t size) {
    if (size > static_cast<size_t>(end_ - next_)) next_region(size);
    used_ += size;
    char* piece = next_;
    next_ += size;
    return piece;
  }
  std::string_view copy(std::string_view bytes);
  size_t used() const { return used_; }
  // Keeps the memory for reuse.
  void clear();

 private:
  void next_region(size_t size);

  bool huge_;
  std::vector<Region> regions_;
  size_t regions_in_use_ = 0;
  char* next_ = nullptr;
  char* end_ = nullptr;
  size_t used_ = 0;
};

}  // namespace millrace
