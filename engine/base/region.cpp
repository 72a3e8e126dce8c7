#include "engine/base/region.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <utility>

namespace millrace {
namespace {

constexpr size_t kSmallPagedStart = size_t{256} << 10;
constexpr size_t kArenaRegion = size_t{32} << 20;
constexpr size_t kArenaSlack = 64;

}  // namespace

Region::Region(size_t size, bool huge) : mapped_(size + (huge ? 2 * kHugePage : 1)), size_(size) {
  mapping_ = mmap(nullptr, mapped_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping_ == MAP_FAILED) throw std::bad_alloc();
  data_ = static_cast<char*>(mapping_);
  if (!huge) {
    madvise(mapping_, mapped_, MADV_NOHUGEPAGE);
  } else if (size > kSmallPagedStart) {
    data_ += -(reinterpret_cast<uintptr_t>(data_) + kSmallPagedStart) % kHugePage;
    madvise(data_ + kSmallPagedStart, (size - kSmallPagedStart + kHugePage - 1) / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
}

Region::Region(Region&& other) noexcept { *this = std::move(other); }

Region& Region::operator=(Region&& other) noexcept {
  std::swap(mapping_, other.mapping_);
  std::swap(mapped_, other.mapped_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Region::~Region() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_);
}

std::string_view Arena::copy(std::string_view bytes) {
  char* piece = allocate(std::max<size_t>(bytes.size(), 1));
  std::ranges::copy(bytes, piece);
  return {piece, bytes.size()};
}

void Arena::clear() {
  regions_in_use_ = used_ = 0;
  next_ = end_ = nullptr;
}

void Arena::next_region(size_t size) {
  if (regions_in_use_ == regions_.size()) regions_.emplace_back();
  Region& region = regions_[regions_in_use_++];
  if (region.size() < size + kArenaSlack) region = Region(std::max(size + kArenaSlack, kArenaRegion), huge_);
  next_ = region.data();
  end_ = next_ + region.size() - kArenaSlack;
}

}  // namespace millrace
