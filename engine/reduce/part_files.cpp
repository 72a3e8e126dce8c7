#include "engine/reduce/part_files.h"

#include <algorithm>
#include <utility>

namespace millrace {
namespace {

constexpr uint64_t kSmallestReserved = uint64_t{1} << 20;
// What each writer leaves in the page cache. Older bytes have had the time to reach the disk.
constexpr uint64_t kMostCached = uint64_t{32} << 20;

}  // namespace

void create_part(const StagedFolder& folder, uint32_t part, uint64_t size) {
  const File file = folder.create(part_name(part));
  if (size >= kSmallestReserved) file.reserve(size);
}

const File& PartFiles::open(size_t part, OpenPart& last) const {
  if (std::exchange(last.part, part) != part) last.file = folder_.reopen(part_name(part));
  return last.file;
}

void PartFiles::write(std::string_view bytes, uint64_t offset) {
  while (!bytes.empty()) {
    const size_t part = std::ranges::upper_bound(ends_, offset) - ends_.begin();
    const uint64_t place = offset - (part == 0 ? 0 : ends_[part - 1]);
    const std::string_view piece = bytes.substr(0, ends_[part] - offset);
    const File& file = open(part, writing_);
    file.write_at(piece, place);
    file.start_sync(place, piece.size());
    uncache_behind({part, place, piece.size()});
    offset += piece.size();
    bytes.remove_prefix(piece.size());
  }
}

// A large output reuses its own pages, since fresh ones are dear and would evict the input.
void PartFiles::uncache_behind(Piece written) {
  cached_.push_back(written);
  for (cached_bytes_ += written.size; cached_bytes_ > kMostCached; cached_.pop_front()) {
    const Piece& oldest = cached_.front();
    open(oldest.part, uncaching_).uncache(oldest.place, oldest.size);
    cached_bytes_ -= oldest.size;
  }
}

}  // namespace millrace
