#include "engine/input/chunks.h"

#include <poll.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/base/error.h"
#include "engine/input/line_ends.h"
#include "engine/input/rules.h"

namespace millrace {
namespace {

// Enough to see that a line is too long, or else its whole ending.
constexpr size_t kLineReach = kLongestLine + 4;
constexpr size_t kLeastRead = 64;
constexpr uint64_t kMappedAhead = uint64_t{32} << 20;

// The start of the first line that starts at `place` or later, looking no further than `limit`.
size_t line_start_from(std::string_view text, size_t place, size_t limit) {
  const size_t end = place - 1 + find_line_end(text.substr(place - 1, limit - (place - 1)));
  return end == limit ? limit : skip_line_end(text, end);
}

bool is_readable(int descriptor) {
  pollfd wanted{descriptor, POLLIN, 0};
  return descriptor < 0 || poll(&wanted, 1, 0) > 0;
}

}  // namespace

std::string_view SplitMapper::map(const Source& source, uint64_t first, uint64_t begin, uint64_t end) {
  const uint64_t offset = begin > first ? begin - 1 : begin;
  const std::string_view all = bytes(source, offset, std::min(source.size, end + kLineReach));
  const size_t start = begin > first ? line_start_from(all, 1, end - offset) : 0;
  if (start >= end - offset) return {};
  return all.substr(start, line_start_from(all, end - offset, all.size()) - start);
}

std::string_view SplitMapper::bytes(const Source& source, uint64_t begin, uint64_t end) {
  if (&source != source_ || begin < offset_ || end > offset_ + mapped_.size()) {
    unmap();
    // Starting on a huge page lets the kernel map large pieces of its cache at once.
    offset_ = begin / kHugePage * kHugePage;
    const size_t size = std::min(source.size, end + kMappedAhead) - offset_;
    const File file = open_unchanged(source);
    void* mapping = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.descriptor(), static_cast<off_t>(offset_));
    if (mapping == MAP_FAILED) fail_system("map", file.name());
    madvise(mapping, size, MADV_HUGEPAGE);  // and read what is not cached yet in such pieces
    source_ = &source;
    mapped_ = {static_cast<const char*>(mapping), size};
  }
  return mapped_.substr(begin - offset_, end - begin);
}

void SplitMapper::unmap() {
  if (std::exchange(source_, nullptr) != nullptr) munmap(const_cast<char*>(mapped_.data()), mapped_.size());
}

ChunkReader::ChunkReader(size_t chunk_size)
    : chunk_size_(chunk_size), buffer_(2 * std::max(chunk_size, kLeastRead) + kLineReach) {}

void ChunkReader::restart() { given_ = ready_ = filled_ = searched_ = 0; }

std::string_view ChunkReader::next(TextStream& stream) {
  fill(stream, true);
  given_ = std::exchange(ready_, 0);
  return {buffer_.data(), given_};
}

bool ChunkReader::fill(TextStream& stream, bool wait) {
  if (ready_ > 0) return true;
  char* bytes = buffer_.data();
  if (given_ > 0) {
    filled_ -= given_;
    std::memmove(bytes, bytes + std::exchange(given_, 0), filled_);
    searched_ = 0;
  }
  for (;;) {
    if (filled_ >= chunk_size_) {
      // A CR in the last place may be half of a CRLF.
      const size_t sure = bytes[filled_ - 1] == '\r' ? filled_ - 1 : filled_;
      size_t cut = sure;
      while (cut > searched_ && !ends_line(bytes[cut - 1])) --cut;
      if (cut > searched_) {
        ready_ = cut;
        return true;
      }
      searched_ = sure;
      if (filled_ >= kLineReach) break;
    }
    if (!wait && !is_readable(stream.waits_on())) return false;
    const size_t wanted = filled_ < chunk_size_ ? chunk_size_ - filled_ : std::max(chunk_size_, kLeastRead);
    const size_t got = stream.read_some({bytes + filled_, wanted});
    if (got == 0) break;
    filled_ += got;
  }
  ready_ = filled_;
  return true;
}

}  // namespace millrace
