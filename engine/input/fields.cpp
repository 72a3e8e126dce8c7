#include "engine/input/fields.h"

#include <optional>

#include "engine/input/characters.h"
#include "engine/input/rules.h"

namespace millrace {
namespace {

struct Quoted {
  std::string_view inside;
  bool has_doubled_quotes;
  size_t end;  // of the field: its separator, or the line's size
};

size_t skip_padding(std::string_view line, size_t at, char separator) {
  while (at < line.size() && is_blank(line[at]) && line[at] != separator) ++at;
  return at;
}

// The field that starts at `start`, if it is wholly in quotes.
std::optional<Quoted> find_quoted(std::string_view line, size_t start, char separator) {
  if (start == line.size() || line[start] != '"') return {};
  bool has_doubled_quotes = false;
  size_t close = line.find('"', start + 1);
  for (; close < line.size() - 1 && line[close + 1] == '"'; close = line.find('"', close + 2)) {
    has_doubled_quotes = true;
  }
  if (close == std::string_view::npos) return {};
  const size_t end = skip_padding(line, close + 1, separator);
  if (end < line.size() && line[end] != separator) return {};
  return Quoted{line.substr(start + 1, close - start - 1), has_doubled_quotes, end};
}

}  // namespace

void Fields::split(std::string_view line, char separator, size_t enough) {
  fields_.clear();
  unquoted_.clear();
  trailing_empties_ = 0;
  if (separator == kBlanks) {
    split_at_blanks(line, enough);
  } else {
    split_at(separator, line, enough);
  }
}

void Fields::split_at_blanks(std::string_view line, size_t enough) {
  for (size_t at = 0; fields_.size() < enough;) {
    const size_t start = skip_padding(line, at, '\0');
    if (start == line.size()) return;
    for (at = start; at < line.size() && !is_blank(line[at]);) ++at;
    fields_.emplace_back(line.data() + start, at - start);
  }
}

void Fields::split_at(char separator, std::string_view line, size_t enough) {
  for (size_t at = 0; at <= line.size() && fields_.size() < enough; ++at) {
    const size_t start = skip_padding(line, at, separator);
    std::string_view field;
    if (const auto quoted = find_quoted(line, start, separator)) {
      field = quoted->has_doubled_quotes ? undouble_quotes(quoted->inside, line.size()) : quoted->inside;
      at = quoted->end;
    } else {
      at = std::min(line.find(separator, start), line.size());
      field = {line.data() + start, at - start};
    }
    field = trim_blanks(field);
    if (field.empty()) {
      ++trailing_empties_;
      continue;
    }
    for (; trailing_empties_ > 0; --trailing_empties_) fields_.emplace_back();
    fields_.emplace_back(field.data(), field.size());
  }
}

std::string_view Fields::undouble_quotes(std::string_view text, size_t line_size) {
  if (unquoted_.empty()) unquoted_.reserve(line_size);  // so that later fields never move earlier ones
  const size_t start = unquoted_.size();
  for (size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) unquoted_ += text[at];
  return std::string_view(unquoted_).substr(start);
}

}  // namespace millrace
