#include "engine/stage/frames.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/base/error.h"
#include "engine/base/wire.h"

namespace millrace::stage {
namespace {

struct FrameStart {
  uint32_t address;
  uint32_t size;  // of all that follows it
  uint64_t build;
  uint64_t checksum;
};
constexpr uint32_t kSealSize = sizeof(FrameStart) - offsetof(FrameStart, build);

uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

uint64_t this_build() {
  static const uint64_t build = checksum(read_file("/proc/self/exe"));
  return build;
}

[[noreturn]] void fail_on_damage() { fail("data between stages is cut off or damaged; run the job again"); }

}  // namespace

void write_frame(uint32_t address, std::string_view payload) {
  if (payload.size() > UINT32_MAX - kSealSize) fail("a task's result is past the limit of 4 GiB; lower --task-size");
  const auto size = static_cast<uint32_t>(payload.size() + kSealSize);
  File::standard_output().write(encode(FrameStart{address, size, this_build(), checksum(payload)}));
  File::standard_output().write(payload);
}

FrameReader::FrameReader() : input_(File::standard_input()) {
  input_.widen_pipe();
  File::standard_output().widen_pipe();
}

size_t FrameReader::fill(std::span<char> into) const {
  size_t done = 0;
  for (size_t got = 1; done < into.size() && got > 0; done += got) got = input_.read_some(into.subspan(done));
  return done;
}

bool FrameReader::next() {
  FrameStart start{};
  const size_t got = fill({reinterpret_cast<char*>(&start), sizeof start});
  if (got == 0) return false;
  if (got < sizeof start || start.size < kSealSize) fail_on_damage();
  if (start.build != this_build()) {
    fail("this millrace is not the build that the driver runs; put one and the same file on every machine");
  }
  address_ = start.address;
  payload_.resize(start.size - kSealSize);
  if (fill(payload_) < payload_.size() || checksum(payload_) != start.checksum) fail_on_damage();
  return true;
}

std::string_view FrameReader::task() {
  if (!next()) fail("there is no task on stdin; this command is for millrace_spark.py to run");
  return payload_;
}

}  // namespace millrace::stage
