#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/base/file.h"

// What `millrace stage` reads on stdin and writes on stdout. A frame is an address and a size, both of 32 bits and
// little-endian, then that many bytes. A cluster routes frames by address and never looks inside. The bytes start with
// a seal: which build wrote them, and a checksum. Only the same build accepts them, since tasks and runs are laid out
// as in memory.
namespace millrace::stage {

// A driver prints its first stage's tasks at address 0. Then comes the reduce tasks' plan, at their number or at this.
inline constexpr uint32_t kNoReduceTasks = UINT32_MAX;

void write_frame(uint32_t address, std::string_view payload);

class FrameReader {
 public:
  FrameReader();

  // False at the end. Throws for a frame that is cut off, damaged or from another build.
  bool next();
  // The first frame, which must be there.
  std::string_view task();

  uint32_t address() const { return address_; }
  std::string_view payload() const { return payload_; }  // good until the next frame

 private:
  size_t fill(std::span<char> into) const;

  File input_;
  uint32_t address_ = 0;
  std::string payload_;
};

}  // namespace millrace::stage
