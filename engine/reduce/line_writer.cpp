#include "engine/reduce/line_writer.h"

#include <fcntl.h>

#include <algorithm>
#include <utility>

namespace millrace {
namespace {

constexpr size_t kBuffered = size_t{1} << 20;

constexpr uint64_t kLargestCachedOutput = uint64_t{1} << 30;

}  // namespace

LineWriter::LineWriter(const Store& store) : store_(store), buffer_(kBuffered + kPadding) {}

void LineWriter::append(std::string_view bytes, const Sink& sink) {
  while (!bytes.empty()) {
    if (used_ == kBuffered) sink({buffer_.data(), std::exchange(used_, 0)});
    const size_t taken = bytes.copy(buffer_.data() + used_, kBuffered - used_);
    used_ += taken;
    bytes.remove_prefix(taken);
  }
}

void LineWriter::write(const RangeSorter& lines, const Sink& sink) {
  char* const buffer = buffer_.data();
  size_t used = 0;
  for (size_t i = 0, count = lines.size(); i < count; ++i) {
    const OutputLine line = lines[i].line;
    if (line.stored.empty() && used + line.text.size() <= kBuffered) [[likely]] {
      used = copy_padded(line.text, buffer + used) - buffer;
      continue;
    }
    used_ = used;
    append(line.text.substr(0, line.stored_at), sink);
    for (size_t at = 0; at < line.stored.size(); at += sizeof(Extent)) {
      store_.read_in_pieces(load<Extent>(&line.stored[at]), stored_,
                            [&](std::string_view bytes) { append(bytes, sink); });
    }
    append(line.text.substr(line.stored_at), sink);
    used = used_;
  }
  sink({buffer, used});
}

void PartFiles::write(std::string_view bytes, uint64_t offset) {
  while (!bytes.empty()) {
    const size_t part = std::ranges::upper_bound(ends_, offset) - ends_.begin();
    if (std::exchange(open_part_, part) != part) file_ = folder_.reopen(part_name(part));
    const uint64_t place = offset - (part == 0 ? 0 : ends_[part - 1]);
    const std::string_view piece = bytes.substr(0, ends_[part] - offset);
    file_.write_at(piece, place);
    file_.start_sync(place, piece.size());
    // A huge output reuses the pages that have reached the disk, since fresh ones are dear and would evict the input.
    if (ends_.back() > kLargestCachedOutput)
      posix_fadvise(file_.descriptor(), 0, static_cast<off_t>(place), POSIX_FADV_DONTNEED);
    offset += piece.size();
    bytes.remove_prefix(piece.size());
  }
}

}  // namespace millrace
