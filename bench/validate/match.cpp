#include "bench/validate/match.h"

#include <algorithm>
#include <unordered_map>

namespace millrace::validation {
namespace {

using generator::hash_text;

// Equal for equal values, whatever the order of the list.
uint64_t fingerprint(const AnswerLine& line, const Columns& columns) {
  uint64_t hash = hash_text({reinterpret_cast<const char*>(line.values.data()), columns.values * sizeof(int64_t)});
  for_each_item(line.list, [&](std::string_view item) { hash += hash_text(item); });
  return hash;
}

struct Entry {
  std::optional<Place> expected;
  uint64_t fingerprint = 0;
  bool is_tied = false;
  bool agrees = false;
  uint64_t times_found = 0;
  Place first;
  Place second;
};

// The keys whose hash falls in one of several slices.
class Slice {
 public:
  static uint64_t count_for(uint64_t keys, uint64_t key_bytes, uint64_t memory) {
    constexpr uint64_t kNodeOverhead = 96;
    return (keys * (sizeof(Entry) + kNodeOverhead) + key_bytes) / memory + 1;
  }

  Slice(uint64_t index, uint64_t count) : index_(index), count_(count) {}

  // Null for a key of another slice.
  Entry* entry_for(std::string_view key) {
    return hash_text(key) % count_ == index_ ? &entries_[std::string(key)] : nullptr;
  }

  void add_found(const AnswerFile& output) {
    output.for_each_readable_line([&](const AnswerLine& line, Place place) {
      Entry* entry = entry_for(line.key);
      if (entry == nullptr) return;
      if (++entry->times_found == 2) entry->second = place;
      if (entry->times_found > 1) return;
      entry->first = place;
      entry->agrees = entry->expected && entry->fingerprint == fingerprint(line, output.columns);
    });
  }

  const std::unordered_map<std::string, Entry>& entries() const { return entries_; }

 private:
  uint64_t index_;
  uint64_t count_;
  std::unordered_map<std::string, Entry> entries_;
};

Finding repeated(const Entry& entry) {
  return {Fault::repeated, entry.second, entry.expected, entry.first, entry.times_found};
}

// The least total among the top keys, and how many keys with just that total have a place among them.
struct Cutoff {
  int64_t total;
  uint64_t places;
};

std::optional<Cutoff> find_cutoff(const Surveyed& answer, std::optional<uint64_t> top) {
  if (!top || *top >= answer.survey.lines) return {};
  std::vector<int64_t> heap;  // the largest totals, with the least of them in front
  answer.file.for_each_readable_line([&](const AnswerLine& line, Place) {
    heap.push_back(answer.file.columns.total(line));
    std::ranges::push_heap(heap, std::greater{});
    if (heap.size() <= *top) return;
    std::ranges::pop_heap(heap, std::greater{});
    heap.pop_back();
  });
  return Cutoff{heap.front(), static_cast<uint64_t>(std::ranges::count(heap, heap.front()))};
}

void add_expected(const AnswerFile& answer, std::optional<Cutoff> cutoff, Slice& slice) {
  answer.for_each_readable_line([&](const AnswerLine& line, Place place) {
    const int64_t total = cutoff ? answer.columns.total(line) : 0;
    if (cutoff && total < cutoff->total) return;
    if (Entry* entry = slice.entry_for(line.key)) {
      entry->expected = place;
      entry->fingerprint = fingerprint(line, answer.columns);
      entry->is_tied = cutoff && total == cutoff->total;
    }
  });
}

// Keys that tie for the last places: only the number of them in the output can be wrong.
class Ties {
 public:
  void add(const Entry& entry) {
    if (entry.times_found == 0) {
      left_out_.add({.fault = Fault::missing, .expected = entry.expected});
    } else {
      picked_.add({.fault = Fault::extra, .found = entry.first});
    }
  }

  void report(uint64_t places, Findings& findings) const {
    const uint64_t picked = picked_.total();
    findings.merge(picked < places ? left_out_ : picked_, std::max(picked, places) - std::min(picked, places));
  }

 private:
  Findings picked_;
  Findings left_out_;
};

}  // namespace

Findings find_repeated_keys(const Surveyed& output, uint64_t memory) {
  Findings findings;
  const uint64_t slices = Slice::count_for(output.survey.lines, output.survey.key_bytes, memory);
  for (uint64_t index = 0; index < slices; ++index) {
    Slice slice(index, slices);
    slice.add_found(output.file);
    for (const auto& [key, entry] : slice.entries()) {
      if (entry.times_found > 1) findings.add(repeated(entry));
    }
  }
  return findings;
}

Findings match_keys(const Surveyed& answer, const Surveyed& output, std::optional<uint64_t> top, uint64_t memory) {
  const std::optional<Cutoff> cutoff = find_cutoff(answer, top);
  const uint64_t slices = Slice::count_for(answer.survey.lines + output.survey.lines,
                                           answer.survey.key_bytes + output.survey.key_bytes, memory);
  Findings findings;
  Ties ties;
  for (uint64_t index = 0; index < slices; ++index) {
    Slice slice(index, slices);
    add_expected(answer.file, cutoff, slice);
    slice.add_found(output.file);
    for (const auto& [key, entry] : slice.entries()) {
      if (entry.is_tied) ties.add(entry);
      if (entry.times_found > 1) {
        findings.add(repeated(entry));
      } else if (entry.times_found == 1 && !entry.agrees) {
        findings.add(
            {.fault = entry.expected ? Fault::wrong : Fault::extra, .found = entry.first, .expected = entry.expected});
      } else if (entry.times_found == 0 && !entry.is_tied) {
        findings.add({.fault = Fault::missing, .expected = entry.expected});
      }
    }
  }
  if (cutoff) ties.report(cutoff->places, findings);
  return findings;
}

}  // namespace millrace::validation
