// Columns of values that the description lists.

#include <algorithm>

#include "engine/base/quantity.h"
#include "generator/columns/kinds.h"

namespace millrace::generator {
namespace {

class ConstantColumn : public Column {
 public:
  explicit ConstantColumn(std::string_view text) : Column(Traits::of_text(text)), text_(text) {}

  void fill(Rows rows, Cells& cells) override { std::fill_n(cells.text.begin(), rows.size(), text_.view()); }

 private:
  PaddedText text_;
};

class ChoiceColumn : public Column {
 public:
  ChoiceColumn(const Traits& traits, std::span<const Setting> values, const std::vector<double>& weights,
               RandomStream random)
      : Column(traits), random_(random) {
    if (std::ranges::min(weights) != std::ranges::max(weights)) pick_.emplace(weights);
    for (const Setting& value : values) {
      numbers_.push_back(value.is_integer() ? value.integer() : 0);
      texts_.emplace_back(value.is_integer() ? std::to_string(value.integer()) : value.text());
      views_.push_back(texts_.back().view());
    }
  }

  void fill(Rows rows, Cells& cells) override {
    const RandomStream random = random_;
    const std::string_view* views = views_.data();
    const int64_t* numbers = numbers_.data();
    const bool has_numbers = traits().numbers.has_value();
    const size_t count = views_.size();
    const WeightedPick* pick = pick_ ? &*pick_ : nullptr;
    for (size_t i = 0; i < rows.size(); ++i) {
      const uint64_t word = random(rows[i]);
      const size_t picked = pick == nullptr ? scale(word, count) : (*pick)(word);
      cells.text[i] = views[picked];
      if (has_numbers) cells.number[i] = numbers[picked];
    }
  }

 private:
  std::optional<WeightedPick> pick_;  // none if the weights are equal
  RandomStream random_;
  std::vector<PaddedText> texts_;
  std::vector<std::string_view> views_;
  std::vector<int64_t> numbers_;
};

Traits traits_of(const Setting& value) {
  return value.is_integer() ? Traits::of_numbers({value.integer(), value.integer()}) : Traits::of_text(row_text(value));
}

}  // namespace

ColumnPointer make_constant(std::string_view text) { return std::make_unique<ConstantColumn>(text); }

ColumnPointer make_choice(const Setting& table, ColumnContext& context) {
  const std::span<const Setting> values = table.at("values").items();
  Traits traits = traits_of(values.front());
  for (const Setting& value : values) traits = traits.either(traits_of(value));
  std::vector<double> weights(values.size(), 1);
  if (const Setting* given = table.find("weights")) {
    if (given->items().size() != values.size()) {
      given->refuse("this is {} for {}; give one for each", counted(given->items().size(), "weight"),
                    counted(values.size(), "value"));
    }
    std::ranges::transform(given->items(), weights.begin(), &Setting::positive);
  }
  return std::make_unique<ChoiceColumn>(traits, values, weights, context.new_stream());
}

}  // namespace millrace::generator
