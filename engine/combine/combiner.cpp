#include "engine/combine/combiner.h"

#include <algorithm>
#include <utility>

namespace millrace {
namespace {

// Rows that stay in the cache, and so cost little whether or not keys repeat.
constexpr size_t kFirstReview = size_t{32} << 10;
// Past this, finding a row costs as much as shuffling the pair.
constexpr size_t kMostRows = size_t{1600} << 10;
// Lists leave at the end of every split, so only hot keys gain from a row. They are among the first to arrive.
constexpr size_t kMostListRows = 512;
// For each row that was of little use, this many pairs go round the table.
constexpr uint64_t kPassesPerRow = 32;

}  // namespace

Combiner::Combiner(const Kernel& kernel, Store& store, const Budget& budget, size_t buckets, bool enabled)
    : shape_(kernel.shape()),
      enabled_(enabled),
      memory_(budget.table),
      most_rows_(std::min(memory_ / CombineTable::bytes_per_row(shape_), shape_.has_list ? kMostListRows : kMostRows)),
      pairs_(shape_.emitted_words),
      table_(kernel, store, most_rows_, budget.huge_pages),
      runs_(store, buckets, budget.run_buffer(buckets), budget.huge_pages),
      writer_(shape_, buckets, runs_),
      review_at_(std::min(kFirstReview, most_rows_)) {}

void Combiner::add(size_t count) {
  if (!enabled_ || pairs_to_pass_ > 0) {
    pairs_to_pass_ -= std::min<uint64_t>(pairs_to_pass_, count);
    write_pairs(all_pairs(count));
    return;
  }
  const CombineTable::Outcome outcome = table_.add(pairs_, count);
  write_pairs(outcome.left_out);
  if (shape_.has_list) {
    append_texts(outcome.added);
    append_texts(outcome.combined);
    if (table_.memory() > memory_) drain();
    return;
  }
  seen_since_review_ += count;
  combined_since_review_ += outcome.combined.size();
  if (table_.size() >= review_at_ || table_.memory() > memory_) review();
}

void Combiner::append_texts(std::span<const uint32_t> picks) {
  Lists& lists = table_.lists();
  const std::string_view* texts = pairs_.texts.data();
  const std::optional<char> terminator = shape_.list_terminator;
  for (const uint32_t i : picks) lists.append(table_.list_of(i), texts[i], terminator);
}

void Combiner::write_pairs(std::span<const uint32_t> picks) {
  writer_.write_pairs(picks, pairs_);
  pairs_written_ += picks.size();
}

void Combiner::review() {
  const size_t rows = table_.size();
  const double hit_rate = static_cast<double>(std::exchange(combined_since_review_, 0)) /
                          static_cast<double>(std::exchange(seen_since_review_, 0));
  // A table that has held about rows / 2 of K equally likely keys has had that share of hits, so this estimates K.
  const bool all_keys_may_fit = static_cast<double>(rows) / 2 <= hit_rate * static_cast<double>(most_rows_);
  if (all_keys_may_fit && rows < most_rows_ && table_.memory() <= memory_) {
    review_at_ = std::min(2 * rows, most_rows_);
    return;
  }
  drain();
  if (hit_rate < 0.5) pairs_to_pass_ = kPassesPerRow * rows;
}

void Combiner::drain() {
  writer_.write_groups(table_.groups(0, table_.size()), table_.lists());
  pairs_written_ += table_.size();
  table_.clear();
  review_at_ = std::min(kFirstReview, most_rows_);
  seen_since_review_ = combined_since_review_ = 0;
}

Combiner::Flushed Combiner::flush() {
  drain();
  return {runs_.finish(), std::exchange(pairs_written_, 0)};
}

}  // namespace millrace
