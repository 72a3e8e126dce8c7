// Columns made of other columns.

#include "generator/columns/kinds.h"

namespace millrace::generator {
namespace {

class MixColumn : public Column {
 public:
  MixColumn(const Traits& traits, std::vector<ColumnPointer> parts, const std::vector<double>& weights,
            RandomStream random)
      : Column(traits), parts_(std::move(parts)), table_(make_alias_table(weights)), random_(random) {}

  // Each part makes only the rows that picked it.
  void fill(Rows rows, Cells& cells) override {
    std::array<uint32_t, kBatchRows> picks;
    const std::span table(table_);
    for (size_t i = 0; i < rows.size(); ++i) picks[i] = pick(table, random_(rows[i]));
    for (uint32_t part = 0; part < parts_.size(); ++part) {
      std::array<uint64_t, kBatchRows> own_rows;
      std::array<uint32_t, kBatchRows> places;
      size_t count = 0;
      for (size_t i = 0; i < rows.size(); ++i) {
        own_rows[count] = rows[i];
        places[count] = i;
        count += picks[i] == part ? 1 : 0;
      }
      parts_[part]->fill({own_rows.data(), count}, made_);
      for (size_t i = 0; i < count; ++i) cells.text[places[i]] = made_.text[i];
      if (!traits().numbers) continue;
      for (size_t i = 0; i < count; ++i) cells.number[places[i]] = made_.number[i];
    }
  }

 private:
  std::vector<ColumnPointer> parts_;
  std::vector<AliasSlot> table_;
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
