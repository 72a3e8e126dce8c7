#pragma once

#include <span>
#include <vector>

#include "generator/job.h"

namespace millrace::generator {

// Works out the answer digest from the values of rows, before they become lines.
class Tally {
 public:
  // `job` and `cells`, one for each field of the table, must outlive this.
  Tally(const Job& job, const Table& table, std::span<const Cells> cells);

  // Takes in the first `rows` cells, but for those at the ascending positions `bad`.
  void add(size_t rows, std::span<const size_t> bad);
  Digest digest() const;

 private:
  void add_range(const Cells& keys, size_t first, size_t end);

  const Job& job_;
  std::span<const Cells> cells_;
  Joiner key_joiner_{"\t", ""};
  std::vector<char> key_buffer_;
  Cells joined_keys_{};
  DigestSum count_;
  std::vector<DigestSum> sums_;
  DigestSum list_;
};

}  // namespace millrace::generator
