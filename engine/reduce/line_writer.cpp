#include "engine/reduce/line_writer.h"

#include <utility>

namespace millrace {
namespace {

constexpr size_t kBuffered = size_t{1} << 20;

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

}  // namespace millrace
