// Columns made of other columns.

#include <algorithm>
#include <numeric>

#include "generator/columns/kinds.h"

namespace millrace::generator {
namespace {

class MixColumn : public Column {
 public:
  MixColumn(const Traits& traits, std::vector<ColumnPointer> parts, const std::vector<double>& weights,
            RandomStream random)
      : Column(traits), random_(random) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const size_t heaviest = std::ranges::max_element(weights) - weights.begin();
    uint64_t first = 0;
    for (size_t i = 0; i < parts.size(); ++i) {
      if (i == heaviest) continue;
      others_.push_back({std::move(parts[i]), first, as_fraction(weights[i] / total)});
      first += others_.back().words;
    }
    heaviest_ = std::move(parts[heaviest]);
  }

  // The heaviest part makes every row, which costs less than sorting out its own. The others then overwrite theirs.
  void fill(Rows rows, Cells& cells) override {
    heaviest_->fill(rows, cells);
    for (const Part& part : others_) overwrite(part, rows, cells);
  }

 private:
  // Gets the rows whose random word lies in its range.
  struct Part {
    ColumnPointer column;
    uint64_t first_word;
    uint64_t words;
  };

  void overwrite(const Part& part, Rows rows, Cells& cells) {
    std::array<uint32_t, kBatchRows> places;
    size_t count = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
      places[count] = i;
      count += random_(rows[i]) - part.first_word < part.words ? 1 : 0;
    }
    std::array<uint64_t, kBatchRows> own_rows;
    for (size_t i = 0; i < count; ++i) own_rows[i] = rows[places[i]];
    part.column->fill({own_rows.data(), count}, made_);
    for (size_t i = 0; i < count; ++i) {
      cells.text[places[i]] = made_.text[i];
      cells.number[places[i]] = made_.number[i];
    }
  }

  ColumnPointer heaviest_;
  std::vector<Part> others_;
  RandomStream random_;
  Cells made_{};
};

class JoinColumn : public Column {
 public:
  JoinColumn(const Traits& traits, std::vector<ColumnPointer> parts)
      : Column(traits), parts_(std::move(parts)), made_(parts_.size()) {
    for (size_t i = 0; i < parts_.size(); ++i) joiner_.add(made_[i], parts_[i]->traits().longest);
  }

  void fill(Rows rows, Cells& cells) override {
    for (size_t i = 0; i < parts_.size(); ++i) parts_[i]->fill(rows, made_[i]);
    joiner_.join(rows.size(), buffer_.data(), cells);
  }

 private:
  std::vector<ColumnPointer> parts_;
  std::vector<Cells> made_;
  Joiner joiner_{"", ""};
  std::vector<char> buffer_ = batch_buffer(traits().longest);
};

}  // namespace

ColumnPointer make_mix(std::vector<ColumnPointer> parts, const std::vector<double>& weights, RandomStream random) {
  Traits traits = parts.front()->traits();
  for (const ColumnPointer& part : parts) traits = traits.either(part->traits());
  return std::make_unique<MixColumn>(traits, std::move(parts), weights, random);
}

ColumnPointer make_join(std::vector<ColumnPointer> parts) {
  Traits traits = Traits::of_text("");
  for (const ColumnPointer& part : parts) traits = traits.followed_by(part->traits());
  if (traits.longest > kLongestRow) fail("this value can be past the limit of 64 KiB a row");
  return std::make_unique<JoinColumn>(traits, std::move(parts));
}

}  // namespace millrace::generator
