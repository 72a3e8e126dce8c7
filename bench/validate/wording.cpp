#include "bench/validate/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/quantity.h"

namespace millrace::validation {
namespace {

constexpr size_t kLongestShownList = 40;
constexpr uint64_t kBytesForAnItem = 80;

// The line at a place, with what its views point into.
class LineAt {
 public:
  LineAt(const AnswerFile& file, Place place)
      : part_(file.output.text_of(place.part)),
        text_(part_.line_at(place.offset)),
        reader_(file.columns, file.reading) {
    reader_.read(text_, false);
  }

  std::string_view text() const { return text_; }
  const AnswerLine* operator->() const { return &reader_.line(); }
  const AnswerLine& operator*() const { return reader_.line(); }

 private:
  PartText part_;
  std::string_view text_;
  AnswerReader reader_;
};

uint64_t count_items(std::string_view list) {
  uint64_t items = 0;
  for_each_item(list, [&](std::string_view) { ++items; });
  return items;
}

std::string show_values(const AnswerFile& file, Place place) {
  const LineAt line(file, place);
  std::vector<std::string> values;
  for (size_t column = 0; column < file.columns.values; ++column) {
    if (column != file.columns.list) {
      values.push_back(std::to_string(line->values[column]));
    } else if (line->list.size() <= kLongestShownList) {
      values.push_back(escape(line->list));
    } else {
      values.push_back(counted(count_items(line->list), "item"));
    }
  }
  return fmt::to_string(fmt::join(values, " "));
}

// Long lists are shown by their length, so this names an item that one has more often than the other.
std::string contrast_lists(std::string_view expected, std::string_view found, uint64_t memory) {
  if (std::max(expected.size(), found.size()) <= kLongestShownList) return "";
  if ((count_items(expected) + count_items(found)) * kBytesForAnItem > memory) return "";
  std::map<std::string_view, int64_t> surplus;
  for_each_item(expected, [&](std::string_view item) { --surplus[item]; });
  for_each_item(found, [&](std::string_view item) { ++surplus[item]; });
  std::string text;
  const auto dropped = std::ranges::find_if(surplus, [](const auto& item) { return item.second < 0; });
  if (dropped != surplus.end()) text += ", lacking " + quote(dropped->first);
  const auto added = std::ranges::find_if(surplus, [](const auto& item) { return item.second > 0; });
  if (added != surplus.end()) text += ", with an extra " + quote(added->first);
  return text;
}

std::string show_rank(const AnswerFile& file, Place place) {
  const LineAt line(file, place);
  return fmt::format("{} (total {})", quote(line->key), file.columns.total(*line));
}

}  // namespace

Difference put_into_words(const Finding& finding, const AnswerFile& output, const std::optional<AnswerFile>& answer,
                          uint64_t memory) {
  Difference words{finding.fault, "", "", "", ""};
  if (finding.expected) {
    words.key = quote(LineAt(*answer, *finding.expected)->key);
    words.expected = show_values(*answer, *finding.expected);
  }
  if (!finding.found) return words;
  const Place place = *finding.found;
  const LineAt line(output, place);
  words.place = output.output.describe(place);
  if (finding.fault == Fault::unreadable) {
    words.expected = output.columns.describe();
    words.found = quote(line.text());
    return words;
  }
  words.key = quote(line->key);
  words.found = show_values(output, place);
  if (finding.fault == Fault::wrong) {
    words.found += contrast_lists(LineAt(*answer, *finding.expected)->list, line->list, memory);
  } else if (finding.fault == Fault::repeated) {
    words.found = fmt::format("{}: {}, then {}", counted(finding.number, "line"), show_values(output, finding.earlier),
                              words.found);
  } else if (finding.fault == Fault::misplaced) {
    words.expected = fmt::format("part {}", finding.number);
    words.found = fmt::format("part {}", output.output.parts()[place.part].number);
  } else if (finding.fault == Fault::unsorted) {
    words.found = fmt::format("{} after {}", show_rank(output, place), show_rank(output, finding.earlier));
  }
  return words;
}

}  // namespace millrace::validation
