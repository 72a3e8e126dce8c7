#include "engine/input/scanner.h"

#include <algorithm>

#include "engine/input/line_ends.h"

namespace millrace {
namespace {

constexpr size_t kPaddedWindow = kWindow + 2 * kPadding;

}  // namespace

Scanner::Scanner(JobKind job)
    : job_(job),
      memory_(sizeof(WindowColumns) + kPaddedWindow),
      columns_(*memory_.as<WindowColumns>()),
      last_window_(memory_.data() + sizeof(WindowColumns)),
      records_{.size = 0,
               .keys = columns_.keys,
               .numbers = columns_.numbers[0],
               .column_stride = WindowColumns::kRoom,
               .texts = columns_.texts,
               .source = {}} {}

void Scanner::set_layout(const Layout& layout) {
  layout_ = layout;
  parser_.emplace(layout, job_);
}

void Scanner::scan(std::string_view& text) {
  rejected_.clear();
  copies_.clear();
  std::string_view window = text.substr(0, kWindow);
  if (text.size() < kPaddedWindow) {
    char* end = std::ranges::copy(window, last_window_).out;
    if (text.size() < kWindow && !ends_line(text.back())) *end++ = '\n';
    std::fill_n(end, kPadding, '\n');
    window = {last_window_, end};
  }
  scan_window(window.data(), window.size(), layout_, columns_);
  if (columns_.lines == 0) {
    scan_long_line(text);
    return;
  }
  records_.source = window;
  records_.size = columns_.lines;
  if (layout_.header_mark.size > 0) mark_possible_headers();
  if (columns_.any_odd) parse_odd_lines();
  text.remove_prefix(skip_line_end(text, columns_.line_ends[columns_.lines - 1]));
}

void Scanner::scan_long_line(std::string_view& text) {
  const size_t end = find_line_end(text.substr(0, kLongestLine + 1));
  columns_.lines = 1;
  records_.size = 0;
  records_.source = copies_.copy(text.substr(0, end));
  parse_line(0, records_.source);
  text.remove_prefix(skip_line_end(text, end));
}

void Scanner::mark_possible_headers() {
  const std::string_view ending = layout_.header_mark.ending();
  const char* window = records_.source.data();
  for (size_t line = 0, lines = columns_.lines; line < lines; ++line) {
    const std::string_view so_far(window, columns_.line_ends[line]);
    if (so_far.empty() || so_far.back() != ending.back() || !so_far.ends_with(ending)) continue;
    columns_.odd[line] = 1;
    columns_.any_odd = true;
  }
}

void Scanner::parse_odd_lines() {
  records_.size = 0;
  const std::string_view window = records_.source;
  const std::string_view odd(reinterpret_cast<const char*>(columns_.odd), columns_.lines);
  for (size_t line = 0; line < odd.size(); ++line) {
    if (odd[line] == 0) {
      const size_t plain = std::min(odd.find(char{1}, line), odd.size()) - line;
      move_records(line, plain);
      line += plain - 1;
    } else {
      const size_t start = line == 0 ? 0 : skip_line_end(window, columns_.line_ends[line - 1]);
      parse_line(line, {window.data() + start, columns_.line_ends[line] - start});
    }
  }
}

// Closes the gap that lines without a record have left.
void Scanner::move_records(size_t from, size_t count) {
  const size_t to = records_.size;
  records_.size += count;
  if (to == from) return;
  const auto move = [&](auto* column) { std::copy(column + from, column + from + count, column + to); };
  move(columns_.keys);
  if (layout_.text != 0) move(columns_.texts);
  for (size_t i = 0; i < layout_.numbers.size; ++i) move(columns_.numbers[i]);
}

void Scanner::parse_line(size_t index, std::string_view line) {
  const LineKind kind = parser_->parse(line);
  if (kind == LineKind::record) {
    const ParsedRecord& record = parser_->record();
    const size_t slot = records_.size++;
    if (layout_.keys.size > 0) columns_.keys[slot] = Key::of_padded(padded(record.key));
    if (layout_.text != 0 || layout_.splitting == Splitting::whole_line) columns_.texts[slot] = padded(record.text);
    for (size_t i = 0; i < layout_.numbers.size; ++i) columns_.numbers[i][slot] = record.numbers[i];
  } else if (kind != LineKind::blank) {
    rejected_.push_back({index, kind, parser_->cause(), line});
  }
}

std::string_view Scanner::padded(std::string_view field) { return records_.holds(field) ? field : copies_.copy(field); }

}  // namespace millrace
