#pragma once

#include <optional>
#include <vector>

#include "generator/damage.h"
#include "generator/description.h"
#include "generator/generate.h"
#include "generator/tally.h"

namespace millrace::generator {

// Turns row numbers into lines, and keeps the digest of all that it has made. Each thread has its own.
class RowMaker {
 public:
  // `rows` is the size of the whole dataset. Throws for any mistake in the description or the options.
  RowMaker(const Description& description, const GenerateOptions& options, uint64_t rows);
  RowMaker(const RowMaker&) = delete;
  RowMaker& operator=(const RowMaker&) = delete;

  const Recipe& recipe() const { return recipe_; }
  const std::optional<Job>& job() const { return job_; }
  bool has_key() const { return context_.main_key != nullptr; }
  const std::string& header() const { return table_.header; }
  size_t longest_line() const { return joiner_.longest(); }

  // Writes the rows first, first + stride, ... and returns their end. `out` needs room for `count` longest lines and
  // kPadding.
  char* write(uint64_t first, uint64_t count, char* out, uint64_t stride = 1);

  uint64_t bad_lines() const { return bad_lines_; }
  Digest digest() const { return tally_ ? tally_->digest() : Digest(); }

 private:
  char* write_batch(Rows rows, char* out);
  void choose_bad(Rows rows);
  void quote_field(size_t field, size_t rows);

  ColumnContext context_;
  Table table_;
  Recipe recipe_;
  std::optional<Job> job_;
  std::vector<Cells> cells_;                      // for each field
  std::vector<std::vector<char>> quote_buffers_;  // for each field; empty if it is never quoted
  Joiner joiner_;
  std::optional<Tally> tally_;
  RandomStream bad_stream_;
  std::vector<Damage> damages_;
  std::vector<size_t> bad_;  // positions in the batch
  uint64_t bad_lines_ = 0;
};

}  // namespace millrace::generator
