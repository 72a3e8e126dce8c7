#include "engine/input/opening.h"

#include <algorithm>
#include <optional>

#include "engine/base/error.h"
#include "engine/input/characters.h"
#include "engine/input/line_ends.h"
#include "engine/input/rules.h"

namespace millrace {
namespace {

constexpr size_t kLinesToSee = 100;

struct Extent {
  size_t text_end;
  size_t end;
};

// The line that starts `from` bytes ahead, unless the text has ended or the line is past the limit.
std::optional<Extent> peek_line(TextStream& stream, size_t from) {
  for (size_t wanted = from + 1;;) {
    const std::string_view text = stream.peek(wanted);
    if (from >= text.size()) return {};
    const size_t ending = from + find_line_end(text.substr(from));
    if (ending - from > kLongestLine) return {};
    // The byte after a CR may belong to it.
    if (ending + 1 < text.size() || text.size() < wanted) return Extent{ending, skip_line_end(text, ending)};
    wanted = std::min(text.size() + 1 + (text.size() - from), from + kLongestLine + 2);
  }
}

}  // namespace

Opening::Opening(TextStream& text, uint64_t header_lines, const std::string& name) : text_(text) {
  if (text_.peek(kBom.size()).starts_with(kBom)) consume_through({{}, 0, kBom.size()});
  while (lines_ < header_lines && !text_.peek(1).empty()) {
    const auto extent = peek_line(text_, 0);
    if (!extent) fail("{}:{}: the line is past the limit of 16 MiB; check the line endings", escape(name), lines_ + 1);
    const OpeningLine line{text_.peek(0).substr(0, extent->text_end), lines_ + 1, bytes_ + extent->end};
    if (header_lines - lines_ <= kMostHeaderLines && !trim_blanks(line.text).empty()) {
      stated_text_.reserve(kMostHeaderLines);  // views into these must stay put
      stated_.push_back({stated_text_.emplace_back(line.text), line.number, line.end});
    }
    consume_through(line);
  }
}

std::vector<OpeningLine> Opening::look_ahead() {
  // Peeking further may move the text, so lines are found first and viewed afterwards.
  struct Found {
    size_t start;
    Extent extent;
    uint64_t number;
  };
  std::vector<Found> found;
  found.reserve(kLinesToSee);
  size_t next = 0;
  for (uint64_t number = lines_ + 1; const auto extent = peek_line(text_, next); ++number) {
    const std::string_view line = text_.peek(0).substr(next, extent->text_end - next);
    // Spreadsheets save rows of bare separators by the thousand. The first may be all that shows the separator.
    const bool is_empty = line.find_first_not_of(found.empty() ? " \t" : " \t,;|\"") == std::string_view::npos;
    if (!is_empty) found.push_back({next, *extent, number});
    next = extent->end;
    has_more_ = found.size() == kLinesToSee || next > kLongestLine;
    if (has_more_) break;
  }
  const std::string_view text = text_.peek(0);
  std::vector<OpeningLine> lines;
  lines.reserve(found.size());
  for (const auto& [start, extent, number] : found) {
    lines.push_back({text.substr(start, extent.text_end - start), number, bytes_ + extent.end});
  }
  return lines;
}

void Opening::consume_through(const OpeningLine& line) {
  text_.skip(line.end - bytes_);
  bytes_ = line.end;
  lines_ = line.number;
}

}  // namespace millrace
