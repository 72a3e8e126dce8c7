#include "engine/stage/shares.h"

#include <algorithm>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/quantity.h"
#include "engine/input/settle.h"

namespace millrace::stage {
namespace {

constexpr uint64_t kMostShares = 100'000;

uint64_t divide_up(uint64_t size, uint64_t unit) { return size / unit + (size % unit == 0 ? 0 : 1); }

uint64_t text_size_of(const Source& source) {
  const auto size = likely_text_size({source});
  if (!size) fail("{} is not a file, so executors cannot read it; save it where they can", escape(source.name));
  return *size;
}

// None if the file must be read from its start.
std::optional<Layout> layout_for_cutting(const Source& source, const InputRules& rules) {
  if (source.compression != Compression::none) return {};
  TextStream stream(source);
  const Layout layout = settle_layout(stream, rules, source.name);
  return stream.is_mappable() && layout.header_bytes < source.size ? std::optional(layout) : std::nullopt;
}

class Sharer {
 public:
  explicit Sharer(uint64_t share_size) : share_size_(share_size) {}

  void add(uint32_t number, const Source& source, const InputRules& rules) {
    const uint64_t size = text_size_of(source);
    const bool is_large = size > share_size_ / 8 && size > room();
    const auto layout = is_large ? layout_for_cutting(source, rules) : std::nullopt;
    if (!layout) {
      place(number, source, size);
      return;
    }
    for (uint64_t begin = layout->header_bytes; begin < source.size;) {
      const uint64_t end = std::min(source.size, begin + room());
      InputShare& share = place(number, source, end - begin);
      share.cuts.push_back({number - share.first_source, {*layout, begin, end}});
      begin = end;
    }
  }

  std::vector<InputShare> shares{1};

 private:
  bool is_full() const { return shares.back().text_size >= share_size_; }
  uint64_t room() const { return is_full() ? share_size_ : share_size_ - shares.back().text_size; }

  InputShare& place(uint32_t number, const Source& source, uint64_t size) {
    if (is_full()) shares.emplace_back().first_source = number;
    shares.back().sources.push_back(source);
    shares.back().text_size += size;
    return shares.back();
  }

  uint64_t share_size_;
};

}  // namespace

std::vector<InputShare> share_input(const std::vector<Source>& sources, const InputRules& rules, uint64_t task_size) {
  uint64_t total = 1;
  for (const Source& source : sources) total += text_size_of(source);
  const uint64_t count = divide_up(total, task_size);
  if (count > kMostShares) fail("the job is past the limit of {}; raise --task-size", counted(kMostShares, "map task"));
  Sharer sharer(divide_up(total, count));
  for (uint32_t number = 0; number < sources.size(); ++number) sharer.add(number, sources[number], rules);
  return std::move(sharer.shares);
}

}  // namespace millrace::stage
