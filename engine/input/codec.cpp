#include "engine/input/codec.h"

#include <bzlib.h>
#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <new>

#include "engine/base/error.h"

namespace millrace {
namespace {

void keep_last(size_t input_left, size_t output_left, std::string_view& input, std::span<char>& output) {
  input.remove_prefix(input.size() - input_left);
  output = output.last(output_left);
}

class Gzip final : public Codec {
 public:
  Gzip() { isal_inflate_init(&stream_); }
  std::string_view format() const override { return "gzip"; }

  State decode(std::string_view& input, std::span<char>& output) override {
    if (step_ == Step::between_members) {
      input.remove_prefix(std::min(input.find_first_not_of('\0'), input.size()));  // padding, which gzip allows
      if (input.empty()) return State::whole;
      start_member();
    }
    stream_.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(input.data()));
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<uint8_t*>(output.data());
    stream_.avail_out = output.size();
    const int result = step_ == Step::header ? isal_read_gzip_header(&stream_, &header_) : isal_inflate(&stream_);
    keep_last(stream_.avail_in, stream_.avail_out, input, output);
    if (result < 0) return State::damaged;
    if (step_ == Step::header && result == ISAL_DECOMP_OK) step_ = Step::body;
    if (stream_.block_state == ISAL_BLOCK_FINISH) step_ = Step::between_members;
    return step_ == Step::between_members ? State::whole : State::unfinished;
  }

 private:
  enum class Step : uint8_t { between_members, header, body };

  // isal_inflate can read the header too, but forgets its flags when it spans two reads.
  void start_member() {
    isal_inflate_reset(&stream_);
    stream_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    header_ = {};
    step_ = Step::header;
  }

  inflate_state stream_;
  isal_gzip_header header_{};
  Step step_ = Step::between_members;
};

class Bzip2 final : public Codec {
 public:
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }
  std::string_view format() const override { return "bzip2"; }

  State decode(std::string_view& input, std::span<char>& output) override {
    if (stream_.state == nullptr) {
      if (input.empty()) return State::whole;
      if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
    }
    stream_.next_in = const_cast<char*>(input.data());
    stream_.avail_in = input.size();
    stream_.next_out = output.data();
    stream_.avail_out = output.size();
    const int result = BZ2_bzDecompress(&stream_);
    keep_last(stream_.avail_in, stream_.avail_out, input, output);
    if (result != BZ_STREAM_END) return result == BZ_OK ? State::unfinished : State::damaged;
    BZ2_bzDecompressEnd(&stream_);
    return State::whole;
  }

 private:
  bz_stream stream_{};
};

class Zstd final : public Codec {
 public:
  Zstd() {
    if (!stream_) throw std::bad_alloc();
    // Archives made with --long are past the default limit.
    ZSTD_DCtx_setParameter(stream_.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  std::string_view format() const override { return "zstd"; }

  State decode(std::string_view& input, std::span<char>& output) override {
    if (state_ == State::whole && input.empty()) return state_;
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const size_t result = ZSTD_decompressStream(stream_.get(), &to, &from);
    keep_last(from.size - from.pos, to.size - to.pos, input, output);
    state_ = ZSTD_isError(result) != 0 ? State::damaged : result == 0 ? State::whole : State::unfinished;
    return state_;
  }

 private:
  std::unique_ptr<ZSTD_DStream, size_t (*)(ZSTD_DStream*)> stream_{ZSTD_createDStream(), ZSTD_freeDStream};
  State state_ = State::whole;
};

class Utf16 final : public Codec {
 public:
  explicit Utf16(const char* encoding) : converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) fail_system("convert", encoding);
  }
  ~Utf16() override { iconv_close(converter_); }
  std::string_view format() const override { return "UTF-16"; }

  State decode(std::string_view& input, std::span<char>& output) override {
    if (input.empty()) return State::whole;
    char* from = const_cast<char*>(input.data());
    char* to = output.data();
    size_t input_left = input.size();
    size_t output_left = output.size();
    const bool stopped = iconv(converter_, &from, &input_left, &to, &output_left) == static_cast<size_t>(-1);
    keep_last(input_left, output_left, input, output);
    return !stopped ? State::whole : errno == EILSEQ ? State::damaged : State::unfinished;
  }

 private:
  iconv_t converter_;
};

}  // namespace

std::unique_ptr<Codec> make_decompressor(Compression compression) {
  if (compression == Compression::gzip) return std::make_unique<Gzip>();
  if (compression == Compression::bzip2) return std::make_unique<Bzip2>();
  return std::make_unique<Zstd>();
}

std::unique_ptr<Codec> make_utf16_decoder(bool big_endian) {
  return std::make_unique<Utf16>(big_endian ? "UTF-16BE" : "UTF-16LE");
}

}  // namespace millrace
