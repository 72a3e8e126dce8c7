#include "engine/reduce/reducer.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/combine/key_hash.h"

namespace millrace {
namespace {

constexpr size_t kLineBatch = 128;
constexpr unsigned kMostPassBits = 16;
constexpr size_t kMostRows = size_t{1} << 26;
// Past this, a heap of the largest totals costs more than routing the lines does.
constexpr uint64_t kMostPrunedTop = 50'000;

}  // namespace

Reducer::Reducer(const Kernel& kernel, Store& store, const Budget& budget, uint64_t top)
    : Output(kLineBatch),
      kernel_(kernel),
      shape_(kernel.shape()),
      store_(store),
      memory_(budget.table),
      pairs_(shape_.words),
      table_(kernel, store, std::min(memory_ / CombineTable::bytes_per_row(shape_), kMostRows), budget.huge_pages),
      top_(top <= kMostPrunedTop ? top : 0) {}

uint64_t Reducer::reduce(RunReader& runs, size_t bucket, LineRouter& router) {
  uint64_t keys = 0;
  for (std::vector<Pass> passes(1); !passes.empty(); table_.clear()) {
    const Pass pass = passes.back();
    passes.pop_back();
    if (fill_table(runs, bucket, pass)) {
      keys += table_.size();
      write_lines(router);
    } else if (pass.bits < kMostPassBits) {
      for (const uint64_t bit : {0, 1}) passes.push_back({pass.bits + 1, pass.residue | (bit << pass.bits)});
    } else {
      fail("the keys do not fit in memory even in {} passes; raise --memory", 1 << kMostPassBits);
    }
  }
  return keys;
}

// False if the pass's keys do not fit.
bool Reducer::fill_table(RunReader& runs, size_t bucket, Pass pass) {
  return runs.for_each_segment(bucket, [&](std::string_view segment) {
    while (!segment.empty()) {
      if (!add_pairs(read_pairs(segment, shape_, pairs_), pass)) return false;
    }
    return true;
  });
}

bool Reducer::add_pairs(size_t count, Pass pass) {
  const CombineTable::Outcome outcome = table_.add(pairs_, pass.bits == 0 ? count : keep_pass(count, pass));
  if (shape_.has_list) {
    Lists& lists = table_.lists();
    for (const auto& picks : {outcome.added, outcome.combined}) {
      for (const uint32_t i : picks) {
        const auto [extents, text] = EncodedList::read(pairs_.texts[i].data());
        List& list = table_.list_of(i);
        for (size_t at = 0; at < extents.size(); at += sizeof(Extent)) lists.append(list, load<Extent>(&extents[at]));
        lists.append(list, text);
      }
    }
  }
  return outcome.left_out.empty() && table_.memory() <= memory_;
}

size_t Reducer::keep_pass(size_t count, Pass pass) {
  const size_t words = shape_.words;
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    pairs_.keys[kept] = pairs_.keys[i];
    pairs_.texts[kept] = pairs_.texts[i];
    for (size_t word = 0; word < words; ++word) pairs_.values[kept * words + word] = pairs_.values[i * words + word];
    kept += ((hash_of(pairs_.keys[i]) >> 32) & ((1 << pass.bits) - 1)) == pass.residue ? 1 : 0;
  }
  return kept;
}

void Reducer::write_lines(LineRouter& router) {
  for (size_t first = 0; first < table_.size(); first += kLineBatch) {
    const GroupBatch groups = table_.groups(first, std::min(kLineBatch, table_.size() - first));
    for (size_t i = 0; shape_.has_list && shape_.list_terminator && i < groups.size; ++i) {
      table_.lists().store_long_tail(list_after(groups.value(i), shape_.words));
    }
    clear();
    try {
      kernel_.reduce(groups, *this);
    } catch (const std::exception& error) {
      fail("key {}: {}", quote(current_key().bytes()), error.what());
    }
    for (const Line& line : lines()) {
      if (top_ > 0 && !may_be_top(line.total)) continue;
      const auto stored = line.stored != nullptr ? line.stored->stored() : std::span<const Extent>();
      router.add({{text_of(line), line.size},
                  line.key_size,
                  line.stored_at,
                  {reinterpret_cast<const char*>(stored.data()), stored.size_bytes()}},
                 line.total);
    }
  }
}

bool Reducer::may_be_top(int64_t total) {
  if (largest_.size() == top_) {
    if (total <= largest_.top()) return total == largest_.top();  // a tie may still win by its key
    largest_.pop();
  }
  largest_.push(total);
  return true;
}

std::span<char> Reducer::read_list() {
  whole_list_.clear();
  const auto append = [&](std::string_view bytes) {
    whole_list_.insert(whole_list_.end(), bytes.begin(), bytes.end());
  };
  for (const Extent piece : current_list().stored()) append(store_.read(piece, buffer_));
  append(current_list().tail());
  return whole_list_;
}

}  // namespace millrace
