#include "tests/fuzz/scan_comparison.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/error.h"
#include "engine/input/scanner.h"

namespace millrace::testing {
namespace {

class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  uint32_t below(uint32_t limit) { return static_cast<uint8_t>(bytes_.at(used_++)) % limit; }
  int32_t position() {
    const auto choice = static_cast<int32_t>(below(9));
    return choice < 5 ? choice + 1 : 4 - choice;
  }

 private:
  std::string_view bytes_;
  size_t used_ = 0;
};

void choose_fields(Choices& choices, Layout& layout) {
  const std::array positions{choices.position(), choices.position(), choices.position(), choices.position(),
                             choices.position()};
  const uint32_t counts = choices.below(12);
  layout.keys.push_back(positions[0]);
  if (counts % 2 == 1) layout.keys.push_back(positions[1]);
  for (uint32_t i = 0; i < counts / 4; ++i) layout.numbers.push_back(positions.at(2 + i));
  if (counts / 2 % 2 == 1) layout.text = positions[4];
  const auto shape = static_cast<KeyShape>(choices.below(3));
  if (layout.keys.size == 1) layout.key_shape = shape;
}

void choose_checks(Choices& choices, std::string_view first_line, Layout& layout) {
  const Reach reach = reach_of(layout);
  layout.min_fields = std::max(reach.from_start, reach.from_end) + choices.below(4) / 2 * 2;
  if (const uint32_t spare = choices.below(4); spare > 0) layout.max_fields = layout.min_fields + spare - 1;
  if (const uint32_t empties = choices.below(3); empties > 0) layout.most_trailing_empties = empties - 1;
  layout.signed_numbers = choices.below(2) == 1;
  const uint32_t check = choices.below(8);
  layout.ends_in_status = check == 1;
  layout.fourth_is_sum = check == 2;
  if (check == 4) layout.usual_fields = layout.min_fields;
  if (check == 3) layout.header_mark = HeaderMark::of(first_line);
}

Layout choose_layout(Choices& choices, std::string_view first_line) {
  constexpr int32_t kBytesField = 6;
  constexpr std::string_view kSeparators = "\t ,|;.0\xa7";
  Layout layout;
  const uint32_t splitting = choices.below(2 * kSeparators.size() + 2);
  if (splitting == 2 * kSeparators.size()) return layout;
  if (splitting > 2 * kSeparators.size()) {
    layout.splitting = Splitting::web_log;
    const auto named = [&] { return static_cast<int32_t>(choices.below(kWebLogNames.size())) + 1; };
    layout.keys.push_back(named());
    if (choices.below(4) == 0) layout.keys.push_back(named());
    if (choices.below(2) == 0) layout.numbers.push_back(choices.below(2) == 0 ? kBytesField : named());
    if (choices.below(4) == 0) layout.text = named();
    layout.signed_numbers = true;
    return layout;
  }
  layout.separator = kSeparators[splitting < kSeparators.size() ? splitting : splitting % 3];
  layout.splitting = layout.separator == kBlanks ? Splitting::blanks : Splitting::character;
  choose_fields(choices, layout);
  choose_checks(choices, first_line, layout);
  return layout;
}

// What a reader made of a text, in a form that can be compared and printed.
struct Reading {
  std::vector<std::string> records;
  std::vector<std::string> rejected;
  size_t lines = 0;

  void add_record(const Layout& layout, const ParsedRecord& record) {
    std::string& text = records.emplace_back(layout.keys.size > 0 ? record.key : "");
    for (size_t i = 0; i < layout.numbers.size; ++i) text += '\n' + std::to_string(record.numbers[i]);
    if (layout.text != 0 || layout.keys.size == 0) text.append("\n").append(record.text);
  }
  void add_rejected(size_t line, const std::string& cause, std::string_view text) {
    rejected.push_back(std::to_string(line).append(cause).append(text));
  }
};

Reading read_by_lines(std::string_view text, const Layout& layout) {
  Reading reading;
  LineParser parser(layout, JobKind::group);
  for (; !text.empty(); ++reading.lines) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    const LineKind kind = parser.parse(line);
    if (kind == LineKind::record) {
      reading.add_record(layout, parser.record());
    } else if (kind != LineKind::blank) {
      reading.add_rejected(reading.lines, parser.cause(), line);
    }
  }
  return reading;
}

Reading read_by_scanner(std::string_view text, const Layout& layout) {
  static Scanner scanner(JobKind::group);  // kept, as workers keep theirs: what one text leaves must not harm the next
  scanner.set_layout(layout);
  Reading reading;
  for (; !text.empty(); reading.lines += scanner.lines()) {
    scanner.scan(text);
    const RecordBatch& batch = scanner.records();
    for (size_t i = 0; i < batch.size; ++i) {
      ParsedRecord record{.key = batch.keys[i].bytes(), .text = batch.texts[i]};
      for (size_t n = 0; n < layout.numbers.size; ++n) record.numbers[n] = batch.numbers[n * batch.column_stride + i];
      reading.add_record(layout, record);
    }
    for (const auto& bad : scanner.rejected()) reading.add_rejected(reading.lines + bad.line, bad.cause, bad.text);
  }
  return reading;
}

std::string first_difference(const std::vector<std::string>& expected, const std::vector<std::string>& found) {
  const auto [left, right] = std::ranges::mismatch(expected, found);
  return fmt::format("LineParser has {}, the Scanner {}", left == expected.end() ? "no more" : quote(*left),
                     right == found.end() ? "no more" : quote(*right));
}

// Sometimes after a line that puts a window's end inside the text. On the heap and with nothing to spare, so that a
// sanitizer sees any read past it.
std::vector<char> place_text(Choices& choices, std::string_view text) {
  const uint32_t overlap = choices.below(256);
  const size_t filler = choices.below(4) == 3 ? kWindow - overlap : 0;
  std::vector<char> placed(filler + text.size(), 'x');
  if (filler > 0) placed[filler - 1] = '\n';
  std::ranges::copy(text, placed.begin() + static_cast<std::ptrdiff_t>(filler));
  return placed;
}

}  // namespace

std::string compare_scans(std::string_view input) {
  if (input.size() <= kLayoutBytes) return {};
  Choices choices(input.substr(0, kLayoutBytes));
  input.remove_prefix(kLayoutBytes);
  const std::vector<char> placed = place_text(choices, input);
  const std::string_view text(placed.data(), placed.size());
  const Layout layout = choose_layout(choices, input.substr(0, input.find_first_of("\r\n")));
  const Reading expected = read_by_lines(text, layout);
  const Reading found = read_by_scanner(text, layout);
  if (expected.rejected != found.rejected) return "bad lines: " + first_difference(expected.rejected, found.rejected);
  if (expected.records != found.records) return "records: " + first_difference(expected.records, found.records);
  return expected.lines == found.lines ? "" : fmt::format("{} lines, the Scanner {}", expected.lines, found.lines);
}

}  // namespace millrace::testing
