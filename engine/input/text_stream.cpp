#include "engine/input/text_stream.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/input/codec.h"

namespace millrace {
namespace {

using namespace std::string_view_literals;

constexpr size_t kSmallRead = size_t{8} << 10;  // enough to settle most layouts
constexpr size_t kLargeRead = size_t{64} << 10;
constexpr size_t kLargestDecode = size_t{1} << 30;
constexpr size_t kLongestCharacter = 4;
constexpr size_t kTarMagicPlace = 257;

[[noreturn]] void fail_on_change(const std::string& name, std::string_view change) {
  fail("{} was {} while the job ran; run it again once the file is at rest", escape(name), change);
}

// Bytes from somewhere, with a buffer for looking ahead. Large reads bypass the buffer.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  std::string_view held() const { return held_; }
  void drop(size_t size) { held_.remove_prefix(size); }
  virtual bool may_wait() const { return held_.empty() && !ended_; }

  // Adds up to `size` bytes to those held, or returns false at the end.
  bool hold_more(size_t size) {
    if (ended_) return false;
    if (static_cast<size_t>(buffer_.get() + capacity_ - held_.data()) < held_.size() + size) make_room(size);
    const size_t got = produce({const_cast<char*>(held_.data()) + held_.size(), size});
    held_ = {held_.data(), held_.size() + got};
    ended_ = got == 0;
    return !ended_;
  }

  std::string_view peek(size_t size) {
    while (held_.size() < size && hold_more(std::max(size - held_.size(), kSmallRead))) {
    }
    return held_;
  }

  size_t read_some(std::span<char> into) {
    if (held_.empty() && !ended_ && into.size() >= kLongestCharacter) {
      const size_t got = produce(into);
      ended_ = got == 0;
      return got;
    }
    const size_t got = peek(1).copy(into.data(), into.size());
    drop(got);
    return got;
  }

 private:
  virtual size_t produce(std::span<char> into) = 0;

  void make_room(size_t size) {
    std::unique_ptr<char[]> old;
    if (capacity_ < held_.size() + size) {
      capacity_ = 2 * held_.size() + size;
      old = std::exchange(buffer_, std::make_unique_for_overwrite<char[]>(capacity_));
    }
    std::ranges::copy(held_, buffer_.get());
    held_ = {buffer_.get(), held_.size()};
  }

  std::unique_ptr<char[]> buffer_;
  size_t capacity_ = 0;
  std::string_view held_;
  bool ended_ = false;
};

class FileStage final : public Stage {
 public:
  explicit FileStage(const Source& source)
      : file_(source.path == "-"  ? File::standard_input()
              : source.is_regular ? open_unchanged(source)
                                  : File::open_to_read(source.path)),
        is_regular_(source.is_regular),
        size_(is_regular_ ? source.size : UINT64_MAX) {
    struct stat status{};
    can_wait_ = !is_regular_ && fstat(file_.descriptor(), &status) == 0 &&
                (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || isatty(file_.descriptor()) != 0);
    if (can_wait_) file_.widen_pipe();
  }

  const File& file() const { return file_; }
  bool is_regular() const { return is_regular_; }
  uint64_t consumed() const { return read_ - held().size(); }
  bool may_wait() const override { return can_wait_ && Stage::may_wait(); }

 private:
  size_t produce(std::span<char> into) override {
    if (read_ == size_) return 0;
    const size_t got = file_.read_some(into.first(std::min<uint64_t>(into.size(), size_ - read_)));
    if (got == 0 && is_regular_) fail_on_change(file_.name(), "truncated");
    read_ += got;
    return got;
  }

  File file_;
  bool is_regular_;
  bool can_wait_ = false;
  uint64_t size_;
  uint64_t read_ = 0;
};

class DecodingStage final : public Stage {
 public:
  DecodingStage(Stage& from, std::unique_ptr<Codec> codec, const std::string& name)
      : from_(from), codec_(std::move(codec)), name_(name) {}

  bool may_wait() const override { return Stage::may_wait() && from_.may_wait(); }

 private:
  size_t produce(std::span<char> into) override {
    into = into.first(std::min(into.size(), kLargestDecode));
    for (;;) {
      throw_if_stopped();
      std::string_view input = from_.held();
      std::span<char> room = into;
      const Codec::State state = codec_->decode(input, room);
      const size_t taken = from_.held().size() - input.size();
      from_.drop(taken);
      began_ |= taken > 0;
      if (state == Codec::State::damaged) {
        fail("{} is damaged, or is not {} data; check its name, or fetch it again", escape(name_), codec_->format());
      }
      if (room.size() < into.size()) return into.size() - room.size();
      if (taken > 0 || from_.hold_more(kLargeRead)) continue;
      if (began_ && state == Codec::State::whole) return 0;
      fail("{} is cut off in the middle of its {} data; fetch it again", escape(name_), codec_->format());
    }
  }

  Stage& from_;
  std::unique_ptr<Codec> codec_;
  const std::string& name_;
  bool began_ = false;
};

// Files that people pass by mistake. Read as text, they would give a puzzling error or keys of noise.
void refuse_other_formats(std::string_view start, const std::string& name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSignatures{{
      {"\x1f\x8b\x08", "gzip data; give it a name that ends in .gz, or pipe it through gzip -dc"},
      {"\x28\xb5\x2f\xfd", "zstd data; give it a name that ends in .zst, or pipe it through zstd -dc"},
      {"BZh91AY&SY", "bzip2 data; give it a name that ends in .bz2, or pipe it through bzip2 -dc"},
      {"\xfd\x37zXZ", "xz data; pipe it through xz -dc"},
      {"PK\x03\x04", "a zip archive or a spreadsheet, not text; unpack it, or save it as CSV"},
      {"\xd0\xcf\x11\xe0\xa1\xb1", "an Office document, not text; save it as CSV"},
      {"PAR1\x15", "Parquet data, not text; export it as CSV"},
      {"\xff\xfe\0\0"sv, "UTF-32 text; save it as UTF-8"},
  }};
  for (const auto& [signature, what] : kSignatures) {
    if (start.starts_with(signature)) fail("{} is {}", escape(name), what);
  }
  const std::string_view tar_magic = start.substr(std::min(start.size(), kTarMagicPlace));
  if (tar_magic.starts_with("ustar\0"sv) || tar_magic.starts_with("ustar  \0"sv)) {
    fail("{} is a tar archive; unpack it, and give the folder as the input", escape(name));
  }
}

}  // namespace

File open_unchanged(const Source& source) {
  File file = File::open_to_read(source.path);
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) fail_system("examine", source.name);
  if (status.st_ino != source.inode) fail_on_change(source.name, "replaced");
  if (static_cast<uint64_t>(status.st_size) < source.size) fail_on_change(source.name, "truncated");
  return file;
}

struct TextStream::State {
  explicit State(const Source& source) : file(source), compression(source.compression) {}

  // The last stage. Stages are chosen on first use, because that takes a read.
  Stage& text() {
    if (last != nullptr) return *last;
    constexpr size_t kLongestSignature = 10;  // waiting for tar's would stall a slow pipe, and one read brings it
    last = &file;
    if (compression != Compression::none) add(decompressed, make_decompressor(compression));
    const std::string_view start = last->peek(kLongestSignature);
    refuse_other_formats(start, file.file().name());
    const bool big_endian = start.starts_with("\xfe\xff");
    if (big_endian || start.starts_with("\xff\xfe")) add(converted, make_utf16_decoder(big_endian));
    return *last;
  }

  void add(std::unique_ptr<Stage>& stage, std::unique_ptr<Codec> codec) {
    stage = std::make_unique<DecodingStage>(*last, std::move(codec), file.file().name());
    last = stage.get();
  }

  FileStage file;
  Compression compression;
  std::unique_ptr<Stage> decompressed;
  std::unique_ptr<Stage> converted;
  Stage* last = nullptr;
};

TextStream::TextStream(const Source& source) : state_(std::make_unique<State>(source)) {}
TextStream::TextStream(TextStream&& other) noexcept = default;
TextStream::~TextStream() = default;

bool TextStream::is_mappable() { return state_->file.is_regular() && &state_->text() == &state_->file; }

std::string_view TextStream::peek(size_t size) { return state_->text().peek(size); }

size_t TextStream::read_some(std::span<char> into) { return state_->text().read_some(into); }

void TextStream::skip(uint64_t size) {
  while (size > 0) {
    const size_t step = std::min<uint64_t>(size, peek(1).size());
    if (step == 0) return;
    state_->text().drop(step);
    size -= step;
  }
}

int TextStream::waits_on() const {
  const Stage& last = state_->last != nullptr ? *state_->last : state_->file;
  return last.may_wait() ? state_->file.file().descriptor() : -1;
}

uint64_t TextStream::source_bytes_read() const { return state_->file.consumed(); }

}  // namespace millrace
