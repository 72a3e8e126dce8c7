#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "generator/manifest.h"

struct libdeflate_compressor;
struct ZSTD_CCtx_s;

namespace millrace::generator {

// Packs each chunk as a gzip member or zstd frame of its own. Readers take those one after another, so threads can
// share the work of one file.
class Compressor {
 public:
  explicit Compressor(Compression compression);

  // Returns the packed bytes, which are in `room`, or `text` itself if there is no compression.
  std::string_view pack(std::string_view text, std::vector<char>& room);

 private:
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> gzip_;
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> zstd_;
};

}  // namespace millrace::generator
