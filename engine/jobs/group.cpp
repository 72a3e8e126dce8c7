#include "engine/jobs/group.h"

#include <algorithm>
#include <stdexcept>

namespace millrace::jobs {
namespace {

bool counts_records(Aggregate aggregate) { return aggregate == Aggregate::count || aggregate == Aggregate::list; }

// A sum is sum[0] + sum[1] * 2^64, both signed, so it is exact in any order, and only the final one must fit.
void add_with_carry(int64_t* sum, const int64_t* more) {
  const int64_t term = more[0];
  // The high word is nearly always zero, and a test costs less than a store.
  if (more[1] != 0) [[unlikely]]
    sum[1] += more[1];
  int64_t low = 0;
  if (__builtin_add_overflow(sum[0], term, &low)) [[unlikely]]
    sum[1] += term < 0 ? -1 : 1;
  sum[0] = low;
}

}  // namespace

Group::Group(const std::vector<GroupColumn>& columns) {
  size_t numbers = 0;
  for (const GroupColumn& column : columns) {
    columns_.push_back({column.aggregate, shape_.words, numbers});
    shape_.words += column.aggregate == Aggregate::sum ? 2 : 1;
    numbers += counts_records(column.aggregate) ? 0 : 1;
    shape_.has_list = shape_.has_list || column.aggregate == Aggregate::list;
  }
  shape_.list_terminator = '|';
  shape_.emitted_words = shape_.words;
}

void Group::map(const RecordBatch& records, PairSink& sink) const {
  const PairSink::Columns pairs = sink.columns();
  const size_t words = shape_.words;
  for (size_t first = 0; first < records.size; first += PairSink::kCapacity) {
    const size_t count = std::min(PairSink::kCapacity, records.size - first);
    std::copy_n(records.keys + first, count, pairs.keys);
    if (shape_.has_list) std::copy_n(records.texts + first, count, pairs.texts);
    std::fill_n(pairs.values, count * words, 0);
    for (const Column& column : columns_) {
      Word* values = pairs.values + column.word;
      if (counts_records(column.aggregate)) {
        for (size_t i = 0; i < count; ++i) values[i * words] = 1;
      } else {
        const int64_t* numbers = records.numbers + column.number * records.column_stride + first;
        for (size_t i = 0; i < count; ++i) values[i * words] = numbers[i];
      }
    }
    sink.take(count);
  }
}

void Group::combine(std::span<const uint32_t> picks, Word* const* totals, const Word* values) const {
  for (const Column& column : columns_) {
    const auto fold_each = [=, word = column.word, words = shape_.words](auto fold) {
      for (const uint32_t i : picks) {
        fold(reinterpret_cast<int64_t*>(totals[i] + word), reinterpret_cast<const int64_t*>(values + i * words + word));
      }
    };
    if (column.aggregate == Aggregate::sum) {
      fold_each([](int64_t* total, const int64_t* more) { add_with_carry(total, more); });
    } else if (column.aggregate == Aggregate::min) {
      fold_each([](int64_t* total, const int64_t* more) { *total = std::min(*total, *more); });
    } else if (column.aggregate == Aggregate::max) {
      fold_each([](int64_t* total, const int64_t* more) { *total = std::max(*total, *more); });
    } else {
      fold_each([](int64_t* total, const int64_t* more) { *total += *more; });
    }
  }
}

void Group::reduce(const GroupBatch& groups, Output& out) const {
  for (size_t i = 0; i < groups.size; ++i) {
    const auto* value = reinterpret_cast<const int64_t*>(groups.value(i));
    out.begin(groups.key(i), value + shape_.words);
    if (!columns_.empty()) out.rank_by(value[0]);
    for (const Column& column : columns_) {
      if (column.aggregate == Aggregate::sum && value[column.word + 1] != 0) {
        throw std::overflow_error("its sum does not fit in 64 bits; check the input's numbers");
      }
      if (column.aggregate == Aggregate::list) {
        out.listed_texts();
      } else {
        out.field(value[column.word]);
      }
    }
    out.end();
  }
}

}  // namespace millrace::jobs
