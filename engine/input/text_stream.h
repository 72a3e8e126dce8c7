#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "engine/base/file.h"
#include "engine/input/sources.h"

namespace millrace {

// Opens a regular source, and throws if it is another file by now, or shorter.
File open_unchanged(const Source& source);

// A source's text, front to back: decompressed, and converted to UTF-8 if it is UTF-16. A UTF-8 BOM is left in.
// Throws if an archive is damaged or cut off, or a file has shrunk.
class TextStream {
 public:
  explicit TextStream(const Source& source);
  TextStream(TextStream&& other) noexcept;
  ~TextStream();

  // The text is the file's own bytes, so the file can be mapped and cut into splits.
  bool is_mappable();

  // The next `size` bytes or more, without consuming them; fewer only at the end. Good until the next call.
  std::string_view peek(size_t size);
  // Some bytes, or 0 at the end. Waits for a pipe only when there is nothing to give.
  size_t read_some(std::span<char> into);
  void skip(uint64_t size);

  // A descriptor to poll before read_some, or -1 if read_some has no need to wait.
  int waits_on() const;
  // Bytes of the source itself consumed so far, for progress.
  uint64_t source_bytes_read() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace millrace
