#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/input/sources.h"

namespace millrace {

// One library's streaming decoder.
class Codec {
 public:
  enum class State : uint8_t {
    whole,  // the input may end here
    unfinished,
    damaged,
  };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  virtual std::string_view format() const = 0;
  // Drops what it took from the front of `input`, and what it filled from the front of `output`; both are under 4 GiB.
  // Given room for a character, it does neither only if it needs more input. After `whole`, a new member may begin.
  virtual State decode(std::string_view& input, std::span<char>& output) = 0;
};

std::unique_ptr<Codec> make_decompressor(Compression compression);

// To UTF-8, the BOM too.
std::unique_ptr<Codec> make_utf16_decoder(bool big_endian);

}  // namespace millrace
