// Columns drawn from a set of distinct keys.

#include <algorithm>

#include "engine/base/quantity.h"
#include "generator/columns/kinds.h"
#include "generator/columns/spelling.h"

namespace millrace::generator {
namespace {

constexpr uint64_t kMostDefaultKeys = 1'000'000;
constexpr size_t kLongestPattern = 1024;

class KeyColumn : public Column {
 public:
  KeyColumn(Spelling spelling, Distribution ranks, RandomStream random)
      : Column(spelling.traits()), spelling_(std::move(spelling)), ranks_(std::move(ranks)), random_(random) {}

  void fill(Rows rows, Cells& cells) override {
    if (takes_any_) {
      spelling_.spell_any(random_, rows, buffer_.data(), cells);
    } else {
      ranks_.draw(random_, rows, cells.number.data());
      spelling_.spell_ranks(rows.size(), buffer_.data(), cells);
    }
  }

 private:
  Spelling spelling_;
  Distribution ranks_;
  RandomStream random_;
  bool takes_any_ = spelling_.is_complete() && ranks_.is_uniform_over(spelling_.capacity());
  std::vector<char> buffer_ = batch_buffer(spelling_.slot_size());
};

Spelling read_spelling(const Setting& table) {
  const Setting* pattern = table.find("pattern");
  const Setting* name = table.find("spelling");
  if ((pattern == nullptr) == (name == nullptr)) {
    table.refuse("a key needs either a spelling, such as \"phone\", or a pattern, such as \"user-######\"");
  }
  if (pattern != nullptr) {
    if (pattern->text().size() > kLongestPattern) pattern->refuse("the pattern is past the limit of 1,024 bytes");
    return Spelling::pattern(row_text(*pattern));
  }
  constexpr std::array kMakers{Spelling::phone, Spelling::ipv4, Spelling::ipv6, Spelling::mac, Spelling::uuid};
  return kMakers.at(name->choice({"phone", "ipv4", "ipv6", "mac", "uuid"}))();
}

uint64_t read_count(const Setting& count, uint64_t capacity) {
  const uint64_t keys =
      count.is_text() ? count.blamed_for([&] { return parse_count(count.text(), "count"); }) : count.integer(0);
  if (keys == 0 || keys > capacity) {
    count.refuse("count must be from 1 to {}, the most keys that this spelling has", format_count(capacity));
  }
  return keys;
}

}  // namespace

ColumnPointer make_key(const Setting& table, ColumnContext& context) {
  Spelling spelling = read_spelling(table);
  const bool is_main = &table == context.main_key;
  uint64_t keys = spelling.capacity();
  if (is_main) keys = std::clamp<uint64_t>(context.rows / 10, 1, std::min(keys, kMostDefaultKeys));
  if (const Setting* count = table.find("count")) keys = read_count(*count, spelling.capacity());
  if (is_main) {
    keys = context.keys.value_or(keys);
    context.keys = keys;
    if (keys > spelling.capacity()) {
      fail("--keys is past the limit of {}, the most keys that this dataset can spell",
           format_count(spelling.capacity()));
    }
  }
  const Setting* skew = is_main && context.skew ? nullptr : table.find("skew");
  const std::string name = skew != nullptr ? skew->text() : is_main ? context.skew.value_or("uniform") : "uniform";
  if (is_main) context.skew = name;
  const auto ranks = [&] { return Distribution::skewed(keys, name); };
  return std::make_unique<KeyColumn>(std::move(spelling), skew != nullptr ? skew->blamed_for(ranks) : ranks(),
                                     context.new_stream());
}

}  // namespace millrace::generator
