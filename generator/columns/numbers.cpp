// Columns of whole numbers.

#include <bit>
#include <charconv>
#include <cstring>

#include "engine/base/quantity.h"
#include "generator/columns/kinds.h"

namespace millrace::generator {
namespace {

constexpr uint32_t kFourDigits = 10'000;
constexpr int64_t kEightDigits = 100'000'000;
constexpr uint64_t kZeros = 0x3030'3030'3030'3030;

constexpr auto kDigitTable = [] {
  std::array<uint32_t, kFourDigits> table{};
  for (uint32_t n = 0; n < kFourDigits; ++n) {
    table[n] = 0x3030'3030 | n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  }
  return table;
}();

uint64_t eight_digits(uint32_t number) {
  return kDigitTable[number / kFourDigits] | uint64_t{kDigitTable[number % kFourDigits]} << 32;
}

// Stores all eight digits, and returns those after the leading zeros. The length of a number cannot be predicted, so
// it must not decide a branch.
std::string_view spell_short(uint32_t number, char* slot) {
  const uint64_t digits = eight_digits(number);
  std::memcpy(slot, &digits, 8);
  const size_t zeros = static_cast<unsigned>(std::countr_zero((digits ^ kZeros) | uint64_t{1} << 56)) / 8;
  return {slot + zeros, 8 - zeros};
}

class NumberColumn : public Column {
 public:
  explicit NumberColumn(Bounds bounds)
      : Column(Traits::of_numbers(bounds)), is_short_(bounds.least >= 0 && bounds.most < kEightDigits) {}

 protected:
  void spell(size_t rows, Cells& cells) {
    char* slot = buffer_.data();
    if (is_short_) {
      for (size_t i = 0; i < rows; ++i) cells.text[i] = spell_short(cells.number[i], slot + 8 * i);
    } else {
      for (size_t i = 0; i < rows; ++i) cells.text[i] = spell_any(cells.number[i], slot + kSlot * i);
    }
  }

 private:
  static constexpr size_t kSlot = 24;

  static std::string_view spell_any(int64_t number, char* slot) {
    const uint64_t magnitude = std::abs(number);
    if (magnitude >= kEightDigits * kEightDigits) return {slot, std::to_chars(slot, slot + kSlot, number).ptr};
    const bool is_long = magnitude >= kEightDigits;
    const size_t size = spell_short(is_long ? magnitude / kEightDigits : magnitude, slot + 1).size();
    const uint64_t last_digits = eight_digits(magnitude % kEightDigits);
    std::memcpy(slot + 9, &last_digits, 8);
    slot[8 - size] = '-';
    return {slot + 9 - size - (number < 0 ? 1 : 0), slot + (is_long ? 17 : 9)};
  }

  bool is_short_;
  std::vector<char> buffer_ = batch_buffer(kSlot);
};

class CounterColumn : public NumberColumn {
 public:
  CounterColumn(Bounds bounds, int64_t start, int64_t step, int64_t unit)
      : NumberColumn(bounds), start_(start), step_(step), unit_(unit) {}

  void fill(Rows rows, Cells& cells) override {
    const std::span numbers(cells.number.data(), rows.size());
    const int64_t start = start_;
    const int64_t step = step_;
    for (size_t i = 0; i < rows.size(); ++i) numbers[i] = start + static_cast<int64_t>(rows[i]) * step;
    if (unit_ != 1) {
      for (int64_t& number : numbers) number /= unit_;
    }
    spell(rows.size(), cells);
  }

 private:
  int64_t start_;
  int64_t step_;
  int64_t unit_;
};

class IntegerColumn : public NumberColumn {
 public:
  IntegerColumn(Distribution distribution, RandomStream random)
      : NumberColumn(distribution.bounds()), distribution_(std::move(distribution)), random_(random) {}

  void fill(Rows rows, Cells& cells) override {
    distribution_.draw(random_, rows, cells.number.data());
    spell(rows.size(), cells);
  }

 private:
  Distribution distribution_;
  RandomStream random_;
};

int64_t integer_or(const Setting& table, std::string_view name, int64_t otherwise) {
  const Setting* setting = table.find(name);
  return setting != nullptr ? setting->integer() : otherwise;
}

Distribution read_distribution(const Setting& table) {
  enum Shape : uint8_t { uniform, normal, log_normal };
  const Setting* name = table.find("distribution");
  const size_t shape = name != nullptr ? name->choice({"uniform", "normal", "log-normal"}) : size_t{uniform};
  const auto only_for = [&](Shape owner, std::string_view owner_name, std::string_view setting) {
    if (const Setting* found = table.find(setting); found != nullptr && shape != owner) {
      found->refuse("{} needs distribution = \"{}\"", setting, owner_name);
    }
  };
  for (const auto* setting : {"mean", "deviation"}) only_for(normal, "normal", setting);
  for (const auto* setting : {"median", "sigma"}) only_for(log_normal, "log-normal", setting);

  const Bounds bounds{
      integer_or(table, "min", shape == normal ? -Setting::kLargestInteger : 0),
      shape == uniform ? table.at("max").integer() : integer_or(table, "max", Setting::kLargestInteger)};
  if (bounds.least > bounds.most) table.at("max").refuse("max is below min, which is {}", bounds.least);
  if (shape == uniform) return Distribution::uniform(bounds);
  const double middle = shape == normal ? table.at("mean").real() : table.at("median").positive();
  const double spread = table.at(shape == normal ? "deviation" : "sigma").positive();
  return table.blamed_for(
      [&] { return (shape == normal ? Distribution::normal : Distribution::log_normal)(bounds, middle, spread); });
}

}  // namespace

ColumnPointer make_counter(int64_t start, int64_t step, int64_t unit, uint64_t rows) {
  const int64_t last = start + static_cast<int64_t>(rows == 0 ? 0 : rows - 1) * step;
  const Bounds bounds{std::min(start, last) / unit, std::max(start, last) / unit};
  return std::make_unique<CounterColumn>(bounds, start, step, unit);
}

ColumnPointer make_sequence(const Setting& table, ColumnContext& context) {
  const int64_t start = integer_or(table, "start", 1);
  const int64_t step = integer_or(table, "step", 1);
  if (__int128{std::abs(step)} * context.rows > __int128{Setting::kLargestInteger} * 8) {
    table.refuse("over {}, this sequence outgrows 64 bits; take a smaller step", counted(context.rows, "row"));
  }
  return make_counter(start, step, 1, context.rows);
}

ColumnPointer make_integer(const Setting& table, ColumnContext& context) {
  return std::make_unique<IntegerColumn>(read_distribution(table), context.new_stream());
}

}  // namespace millrace::generator
