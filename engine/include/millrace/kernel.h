#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "millrace/key.h"
#include "millrace/output.h"

// The batch interface between a job and the engine. job.h builds one from a plain mapper, combiner and reducer;
// implement it yourself only when a value's width is not known until run time.
namespace millrace {

using Word = uint64_t;

// Records, column by column.
struct RecordBatch {
  size_t size = 0;
  const Key* keys = nullptr;
  const int64_t* numbers = nullptr;  // column c starts at c * column_stride
  size_t column_stride = 0;
  const std::string_view* texts = nullptr;
  std::string_view source;  // the padded input that these records came from

  bool holds(std::string_view bytes) const {
    return std::bit_cast<uintptr_t>(bytes.data()) - std::bit_cast<uintptr_t>(source.data()) < source.size();
  }
};

// Where a mapper puts its (key, value, text) pairs. What keys and texts point to must be padded, and stay put until
// map returns.
class PairSink {
 public:
  static constexpr size_t kCapacity = 1024;

  struct Columns {
    Key* keys;
    Word* values;
    std::string_view* texts;
  };

  // Room for kCapacity pairs.
  virtual Columns columns() = 0;
  // Hands over the first `count` pairs, and frees what keep() holds.
  virtual void take(size_t count) = 0;
  // A padded copy.
  virtual std::string_view keep(std::string_view bytes) = 0;
  // Makes a bad line of the batch's record number `index`. For jobs that read whole lines.
  virtual void reject(size_t index, std::string_view cause) = 0;

 protected:
  ~PairSink() = default;
};

// What a job keeps for each key: a fixed number of words that are combined, and perhaps texts joined in input order.
struct ValueShape {
  size_t words = 0;
  bool has_list = false;
  std::optional<char> list_terminator;  // added after each text
  size_t emitted_words = 0;  // room for each pair in PairSink: `words`, unless the values themselves are listed
};

// Keys and their combined values, as rows of `stride` words: the key, the value, then the list if there is one.
struct GroupBatch {
  const Word* rows;
  size_t stride;
  size_t size;

  const Key& key(size_t index) const { return *reinterpret_cast<const Key*>(rows + index * stride); }
  const Word* value(size_t index) const { return rows + index * stride + sizeof(Key) / sizeof(Word); }
};

// Called from many threads and processes at once, so it keeps no state.
class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual ValueShape shape() const = 0;
  virtual void map(const RecordBatch& records, PairSink& sink) const = 0;
  // For each i in `picks`, folds the i-th of `values` into *totals[i].
  virtual void combine(std::span<const uint32_t> picks, Word* const* totals, const Word* values) const = 0;
  // Writes one line for each group, between Output::begin and Output::end.
  virtual void reduce(const GroupBatch& groups, Output& out) const = 0;
  // A job's own partitioner takes the place of Hadoop's hash.
  virtual bool has_partitioner() const { return false; }
  virtual uint64_t partition(std::string_view /*key*/, uint32_t /*partitions*/) const { return 0; }
};

// The whole of main for a job that reads lines: the options of `millrace run`, the run, and the exit status.
int run_kernel(const Kernel& kernel, int argc, char** argv);

}  // namespace millrace
