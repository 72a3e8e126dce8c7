#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace millrace::generator {

// Rows are made a column at a time, in batches small enough for their cells to stay in the cache.
inline constexpr size_t kBatchRows = 128;
// Text is copied and hashed in whole words, so this many bytes after it must be readable, and writable in a buffer.
inline constexpr size_t kPadding = 32;
inline constexpr size_t kLongestRow = size_t{64} << 10;

// The numbers of a batch's rows, counted from the start of the whole dataset.
using Rows = std::span<const uint64_t>;

// One column's values in a batch. The text belongs to the column, and lasts until its next batch.
struct Cells {
  std::array<std::string_view, kBatchRows> text;
  std::array<int64_t, kBatchRows> number;  // only in columns of whole numbers
};

class PaddedText {
 public:
  explicit PaddedText(std::string_view text) : bytes_(text.begin(), text.end()) {
    bytes_.resize(text.size() + kPadding);
  }
  std::string_view view() const { return {bytes_.data(), bytes_.size() - kPadding}; }

 private:
  std::vector<char> bytes_;
};

// Room for a batch of values.
inline std::vector<char> batch_buffer(size_t longest) { return std::vector<char>(kBatchRows * longest + kPadding); }

// Calls `work` with `items`, as an array where they are few: its loop over them then unrolls and stays in registers.
template <typename Item, typename Work>
auto unrolled(const std::vector<Item>& items, const Work& work) {
  switch (items.size()) {
    case 2:
      return work(std::array{items[0], items[1]});
    case 3:
      return work(std::array{items[0], items[1], items[2]});
    case 4:
      return work(std::array{items[0], items[1], items[2], items[3]});
    default:
      return work(std::span(items));
  }
}

// Puts several columns' cells side by side.
class Joiner {
 public:
  // `between` holds at most one byte, and `after` two.
  Joiner(std::string_view between, std::string_view after);
  // `cells` must outlive this.
  void add(const Cells& cells, size_t longest);

  size_t longest() const { return longest_; }
  // Writes `rows` rows from `out` on, and returns their end.
  char* write(size_t rows, char* out) const;
  // The same, and each row becomes a cell of `joined`.
  void join(size_t rows, char* out, Cells& joined) const;

 private:
  struct Glue {
    explicit Glue(std::string_view text);
    std::array<char, 2> bytes{};
    size_t size;
  };

  template <typename OnRow>
  char* write_rows(size_t rows, char* out, OnRow on_row) const;

  Glue between_;
  Glue after_;
  std::vector<const Cells*> parts_;
  size_t longest_;
  size_t longest_part_ = 0;
};

// Writes a value as CSV does, in quotes if it holds `separator` or a quote, or `always`. Returns the end.
char* write_quoted(std::string_view value, char separator, bool always, char* out);

}  // namespace millrace::generator
