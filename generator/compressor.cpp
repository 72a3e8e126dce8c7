#include "generator/compressor.h"

#include <libdeflate.h>
#include <zstd.h>

#include <new>

#include "engine/base/error.h"

namespace millrace::generator {

constexpr int kLevel = 1;  // the quickest: higher ones gain little on random values

Compressor::Compressor(Compression compression)
    : gzip_(compression == Compression::gz ? libdeflate_alloc_compressor(kLevel) : nullptr, libdeflate_free_compressor),
      zstd_(compression == Compression::zst ? ZSTD_createCCtx() : nullptr, ZSTD_freeCCtx) {
  if (compression != Compression::none && !gzip_ && !zstd_) throw std::bad_alloc();
  if (zstd_) {
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_compressionLevel, kLevel);
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_checksumFlag, 1);
  }
}

std::string_view Compressor::pack(std::string_view text, std::vector<char>& room) {
  if (gzip_) {
    room.resize(libdeflate_gzip_compress_bound(gzip_.get(), text.size()));
    return {room.data(), libdeflate_gzip_compress(gzip_.get(), text.data(), text.size(), room.data(), room.size())};
  }
  if (!zstd_) return text;
  room.resize(ZSTD_compressBound(text.size()));
  const size_t size = ZSTD_compress2(zstd_.get(), room.data(), room.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) fail("cannot compress: {}", ZSTD_getErrorName(size));
  return {room.data(), size};
}

}  // namespace millrace::generator
