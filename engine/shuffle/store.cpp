#include "engine/shuffle/store.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>

#include <bit>
#include <climits>
#include <cstring>
#include <new>

#include "engine/base/error.h"
#include "engine/base/region.h"
#include "millrace/key.h"

namespace millrace {
namespace {

constexpr int kPlaceShift = 56;
constexpr uint64_t kPage = 4096;
constexpr uint64_t kAlignment = 64;
constexpr uint64_t kLongestLead = 4 * kHugePage;
constexpr int kMadviseCollapse = 25;  // MADV_COLLAPSE, which glibc 2.36 does not name

bool in_memory(Extent extent) { return extent.address >> kPlaceShift == 0; }
uint64_t offset_of(Extent extent) { return extent.address & ((uint64_t{1} << kPlaceShift) - 1); }
uint64_t round_up(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

// The kernel counts a memory file against the limit on file sizes.
uint64_t largest_file() {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
}

void write_pieces(const File& file, std::span<const std::string_view> pieces, uint64_t offset) {
  std::vector<iovec> vector;
  while (!pieces.empty()) {
    const auto batch = pieces.first(std::min<size_t>(pieces.size(), IOV_MAX));
    pieces = pieces.subspan(batch.size());
    vector.clear();
    for (const std::string_view piece : batch) vector.push_back({const_cast<char*>(piece.data()), piece.size()});
    size_t written = std::max<ssize_t>(
        0, pwritev(file.descriptor(), vector.data(), static_cast<int>(vector.size()), static_cast<off_t>(offset)));
    // What is left after a short write goes through File, which finishes it or names the cause.
    for (const std::string_view piece : batch) {
      const size_t done = std::min(written, piece.size());
      file.write_at(piece.substr(done), offset + done);
      written -= done;
      offset += piece.size();
    }
  }
}

// Steps of a quarter keep waste low and sizes few.
uint64_t capacity_for(uint64_t size) { return round_up(size, std::max<uint64_t>(std::bit_floor(size) / 4, 64)); }

}  // namespace

Store::Store(uint64_t memory_budget, const std::string& scratch_folder, size_t scratch_files)
    : memory_file_(memfd_create("millrace-runs", MFD_CLOEXEC), "shared memory"),
      capacity_(std::min(memory_budget, largest_file()) / kPage * kPage) {
  if (memory_file_.descriptor() < 0 || ftruncate(memory_file_.descriptor(), static_cast<off_t>(capacity_)) != 0) {
    fail_system("create", memory_file_.name());
  }
  // The reservation holds Ends in its first page, the memory file from a huge page's boundary, then padding.
  const size_t reserved = capacity_ + 2 * kHugePage;
  reservation_ = mmap(nullptr, reserved, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (reservation_ == MAP_FAILED) fail_system("map", "shared memory (lower --memory)");
  ends_ = new (reservation_) Ends{.memory = 0, .huge_pages = kHugePage, .next_file = 0, .files = {}};
  memory_ = static_cast<char*>(reservation_) + kHugePage - reinterpret_cast<uintptr_t>(reservation_) % kHugePage;
  if (capacity_ > 0 && mmap(memory_, capacity_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                            memory_file_.descriptor(), 0) == MAP_FAILED) {
    fail_system("map", memory_file_.name());
  }
  try {
    while (files_.size() < std::min(scratch_files, kMostFiles)) files_.push_back(File::create_unnamed(scratch_folder));
  } catch (const Error& error) {
    why_no_files_ = error.what();
  }
}

Store::~Store() { munmap(reservation_, capacity_ + 2 * kHugePage); }

Extent Store::allocate(uint64_t size) {
  const uint64_t room = round_up(size, kAlignment);
  for (uint64_t begin = ends_->memory; begin + room <= capacity_;) {
    if (!ends_->memory.compare_exchange_weak(begin, begin + room)) continue;
    make_huge_pages(begin + room);
    return {begin, size};
  }
  if (files_.empty()) fail("the data does not fit in --memory, and {} (see --scratch)", why_no_files_);
  // Writers to one file wait for each other, so they take the files in turn.
  const uint64_t file = ends_->next_file++ % files_.size();
  return {((file + 1) << kPlaceShift) | ends_->files.at(file).fetch_add(room), size};
}

// Shared memory gets small pages by default, which cost four times as much to fill and free. A huge one can be asked
// for once its range holds a page. The first stays small, for small jobs; if the kernel refuses, all do.
// A request interrupts every core and fails where another process is writing, so a large store makes few, well ahead.
void Store::make_huge_pages(uint64_t end) {
  const uint64_t lead = std::min(end / 8, kLongestLead);
  const uint64_t wanted = std::min(round_up(end + 2 * lead, kHugePage), capacity_ / kHugePage * kHugePage);
  uint64_t begin = ends_->huge_pages;
  do {
    if (begin >= std::min(end + lead, wanted)) return;
  } while (!ends_->huge_pages.compare_exchange_weak(begin, wanted));
  for (uint64_t page = begin; page < wanted; page += kHugePage) madvise(memory_ + page, kPage, MADV_POPULATE_WRITE);
  madvise(memory_ + begin, wanted - begin, kMadviseCollapse);
}

void Store::prepare_ahead() { make_huge_pages(ends_->memory + std::min<uint64_t>(ends_->memory, 3 * kHugePage)); }

const File& Store::file_of(Extent extent) const { return files_[(extent.address >> kPlaceShift) - 1]; }

void Store::write(Extent extent, std::span<const std::string_view> pieces) {
  if (!in_memory(extent)) {
    write_pieces(file_of(extent), pieces, offset_of(extent));
    return;
  }
  char* at = memory_ + extent.address;
  for (const std::string_view piece : pieces) at = std::ranges::copy(piece, at).out;
}

Extent Store::append(std::span<const std::string_view> pieces) {
  uint64_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  const Extent extent = allocate(size);
  write(extent, pieces);
  return extent;
}

std::string_view Store::read(Extent extent, std::string& buffer) const {
  if (in_memory(extent)) return {memory_ + extent.address, extent.size};
  if (buffer.size() < extent.size + kPadding) buffer.resize(extent.size + kPadding);
  if (file_of(extent).read_at({buffer.data(), extent.size}, offset_of(extent)) < extent.size) {
    fail("{} was cut short; run the job again", file_of(extent).name());
  }
  return {buffer.data(), extent.size};
}

void Store::prefetch(Extent extent) const {
  // Enough to cover the time that the CPU takes to notice a sequential read.
  constexpr uint64_t kLead = 1024;
  if (!in_memory(extent)) return;
  for (uint64_t at = 0; at < std::min(extent.size, kLead); at += 64) __builtin_prefetch(memory_ + extent.address + at);
}

void Store::release(std::vector<Extent> extents) {
  std::ranges::sort(extents, {}, &Extent::address);
  for (auto next = extents.begin(); next != extents.end();) {
    const Extent first = *next;
    uint64_t size = first.size;
    for (++next; next != extents.end() && next->address == round_up(first.address + size, kAlignment); ++next)
      size = next->address + next->size - first.address;
    // Whole huge pages only: splitting one costs more than it frees.
    const uint64_t begin = round_up(offset_of(first), kHugePage);
    const uint64_t end = (offset_of(first) + size) / kHugePage * kHugePage;
    if (begin >= end) continue;
    fallocate((in_memory(first) ? memory_file_ : file_of(first)).descriptor(),
              FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(begin), static_cast<off_t>(end - begin));
  }
}

uint64_t Store::spilled_bytes() const {
  uint64_t bytes = 0;
  for (const auto& end : ends_->files) bytes += end;
  return bytes;
}

Extent ExtentPool::take(uint64_t size) {
  const auto found = free_.find(capacity_for(size));
  return {found == free_.end() ? store_.allocate(capacity_for(size)).address : free_.extract(found).mapped(), size};
}

void ExtentPool::give_back(Extent extent) { free_.emplace(capacity_for(extent.size), extent.address); }

}  // namespace millrace
