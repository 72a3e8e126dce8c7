#include "bench/validate/survey.h"

#include <algorithm>
#include <mutex>

#include "bench/reference/reference.h"
#include "bench/validate/parallel.h"

namespace millrace::validation {
namespace {

using generator::DigestSum;
using generator::hash_text;

// What the order of two neighbouring lines depends on.
struct Rank {
  std::string key;
  int64_t total = 0;
  Place place;
};

struct Ends {
  Rank first;
  Rank last;
};

// The sums over some ranges of an output.
class Tally {
 public:
  Tally(const AnswerFile& file, const Demands& demands, const OutputShape& shape)
      : file_(file), demands_(demands), shape_(shape), sums_(file.columns.values) {}

  // Gives the range's first and last lines, whose neighbours are in other ranges.
  std::optional<Ends> add_range(const Range& range) {
    const uint32_t part = file_.output.parts()[range.part].number;
    const bool by_total = demands_.sort.value_or(SortOrder::key) != SortOrder::key;
    std::optional<Ends> ends;
    file_.for_each_line(range, [&](const AnswerLine& line, Place place, LineForm form) {
      survey_.reading_matters |= form != LineForm::plain;
      if (form == LineForm::unreadable) return survey_.findings.add({.fault = Fault::unreadable, .found = place});
      add_values(line, place);
      check_part(line.key, part, place);
      const int64_t total = by_total ? file_.columns.total(line) : 0;
      if (ends) {
        check_order(ends->last, line.key, total, place);
      } else {
        ends.emplace().first = {std::string(line.key), total, place};
      }
      ends->last.key.assign(line.key);
      ends->last.total = total;
      ends->last.place = place;
    });
    return ends;
  }

  void check_order(const Rank& before, std::string_view key, int64_t total, Place place) {
    const int by_key = key.compare(before.key);
    ascending_ &= by_key > 0;
    if (!demands_.sort) return;
    const bool in_order = demands_.sort == SortOrder::key     ? by_key >= 0
                          : demands_.sort == SortOrder::total ? total <= before.total
                                                              : total >= before.total;
    if (!in_order) survey_.findings.add({.fault = Fault::unsorted, .found = place, .earlier = before.place});
  }

  void merge(const Tally& other) {
    for (size_t column = 0; column < sums_.size(); ++column) sums_[column] += other.sums_[column];
    ascending_ &= other.ascending_;
    placed_ &= other.placed_;
    survey_.lines += other.survey_.lines;
    survey_.key_bytes += other.survey_.key_bytes;
    survey_.key_sum += other.survey_.key_sum;
    survey_.has_zero_line |= other.survey_.has_zero_line;
    survey_.reading_matters |= other.survey_.reading_matters;
    if (other.survey_.unbalanced) note_unbalanced(*other.survey_.unbalanced);
    survey_.findings.merge(other.survey_.findings);
  }

  Survey finish() {
    survey_.reading = file_.reading;
    survey_.digest = generator::finish_digest(sums_);
    // Rising keys do not repeat in a part, and a key that has only one right part is in no other.
    survey_.keys_are_distinct = ascending_ && placed_;
    return survey_;
  }

 private:
  void add_values(const AnswerLine& line, Place place) {
    const uint64_t key_hash = hash_text(line.key);
    ++survey_.lines;
    survey_.key_bytes += line.key.size();
    survey_.key_sum += key_hash;
    int64_t any_bits = 0;
    for (size_t column = 0; column < sums_.size(); ++column) {
      sums_[column].add(key_hash, line.values[column]);
      any_bits |= line.values[column];
    }
    if (file_.columns.list) {
      DigestSum items;  // a local stays in registers
      for_each_item(line.list, [&](std::string_view item) { items.add_item(key_hash, hash_text(item)); });
      sums_[*file_.columns.list] += items;
    } else if (any_bits == 0) {
      survey_.has_zero_line = true;
    }
    if (file_.columns.is_flow && __int128{line.values[0]} + line.values[1] != line.values[2]) note_unbalanced(place);
  }

  void note_unbalanced(Place place) { survey_.unbalanced = std::min(place, survey_.unbalanced.value_or(place)); }

  // Also where nobody asked, since it can spare the search for repeated keys.
  void check_part(std::string_view key, uint32_t part, Place place) {
    if (!demands_.partitioned && !(placed_ && ascending_)) return;
    const uint32_t right_part = shape_.partitions == 1 ? 0 : reference::partition_of(key, shape_);
    if (right_part == part) return;
    placed_ = false;
    if (demands_.partitioned) survey_.findings.add({.fault = Fault::misplaced, .found = place, .number = right_part});
  }

  const AnswerFile& file_;
  const Demands& demands_;
  const OutputShape& shape_;
  std::vector<DigestSum> sums_;
  bool ascending_ = true;
  bool placed_ = true;
  Survey survey_;
};

}  // namespace

uint32_t partitions_for(const Output& output, const Demands& demands) {
  return demands.partitions.value_or(std::max<uint32_t>(output.width(), demands.prefixes.size() + 1));
}

Survey survey(const AnswerFile& file, const Demands& demands) {
  const std::vector<Range>& ranges = file.output.ranges();
  std::vector<std::optional<Ends>> ends(ranges.size());
  OutputShape shape;
  shape.partitions = partitions_for(file.output, demands);
  shape.prefixes = demands.prefixes;
  Tally whole(file, demands, shape);
  std::mutex mutex;
  for_each_in_parallel(ranges.size(), [&](size_t index) {
    Tally tally(file, demands, shape);
    ends[index] = tally.add_range(ranges[index]);
    const std::lock_guard lock(mutex);
    whole.merge(tally);
  });
  std::erase(ends, std::nullopt);
  for (size_t index = 1; index < ends.size(); ++index) {
    const Rank& before = ends[index - 1]->last;
    const Rank& after = ends[index]->first;
    if (before.place.part == after.place.part) whole.check_order(before, after.key, after.total, after.place);
  }
  return whole.finish();
}

}  // namespace millrace::validation
