// AnswerReader's slow path: lines as other systems and other authors print them.

#include <algorithm>

#include "bench/validate/answer_line.h"
#include "engine/input/characters.h"
#include "engine/input/numbers.h"

namespace millrace::validation {
namespace {

constexpr std::string_view kBlankBytes = " \t";
constexpr std::string_view kSeparators = " \t,";
constexpr std::string_view kOpeners = "{([";
constexpr std::string_view kClosers = "})]";
constexpr char kNoSeparator = '\n';
constexpr size_t kNowhere = std::string_view::npos;

bool starts_name(char byte) { return is_letter(byte) || byte == '_' || (byte & 0x80) != 0; }

bool continues_name(char byte) { return starts_name(byte) || is_digit(byte); }

std::string_view trim_front(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kBlankBytes), text.size()));
}

std::string_view trim_back(std::string_view text) { return text.substr(0, text.find_last_not_of(kBlankBytes) + 1); }

// A separator is blanks with at most one comma among them, so that an empty CSV field does not vanish.
std::string_view drop_first_separator(std::string_view text) {
  text = trim_front(text);
  return text.starts_with(',') ? trim_front(text.substr(1)) : text;
}

std::string_view drop_last_separator(std::string_view text) {
  text = trim_back(text);
  return text.ends_with(',') ? trim_back(text.substr(0, text.size() - 1)) : text;
}

// "up=1" or "up = 1" as "1".
std::string_view drop_label(std::string_view text) {
  if (text.empty() || !starts_name(text.front())) return text;
  const std::string_view rest = trim_front({std::ranges::find_if_not(text, continues_name), text.end()});
  return rest.starts_with('=') ? trim_front(rest.substr(1)) : text;
}

std::string_view drop_last_name(std::string_view text) {
  size_t start = text.size();
  while (start > 0 && continues_name(text[start - 1])) --start;
  return start < text.size() && starts_name(text[start]) ? text.substr(0, start) : text;
}

// Where the bracket that ends `text` was opened.
size_t find_opener(std::string_view text) {
  const size_t kind = text.empty() ? kNowhere : kClosers.find(text.back());
  if (kind == kNowhere) return kNowhere;
  for (size_t at = text.size(), depth = 0; at-- > 0;) {
    if (text[at] == kClosers[kind]) ++depth;
    if (text[at] == kOpeners[kind] && --depth == 0) return at;
  }
  return kNowhere;
}

// "137 Bean{1, 2}" as "137  1, 2". Tuples and lists are wrappers without a name.
std::string_view unwrap(std::string_view text, std::string& buffer) {
  constexpr int kDeepest = 4;
  for (int depth = 0; depth < kDeepest; ++depth) {
    const size_t opener = find_opener(text);
    if (opener == kNowhere) break;
    std::string_view before = drop_last_name(text.substr(0, opener));
    // Eclipse's toString leaves a space after the name.
    if (const std::string_view spaced = drop_last_name(trim_back(before)); spaced.ends_with('\t')) before = spaced;
    buffer = std::string(before).append(" ").append(text.substr(opener + 1, text.size() - opener - 2));
    text = trim_blanks(buffer);
  }
  return text;
}

// Just past the quote that closes the one at the start. A doubled quote is data.
size_t quoted_size(std::string_view text) {
  for (size_t at = text.find(text.front(), 1); at != kNowhere; at = text.find(text.front(), at + 2)) {
    if (at + 1 == text.size() || text[at + 1] != text.front()) return at + 1;
  }
  return kNowhere;
}

std::string_view unquote(std::string_view quoted, std::string& buffer) {
  const std::string_view inside = quoted.substr(1, quoted.size() - 2);
  if (!holds(inside, quoted.front())) return inside;
  buffer.clear();
  for (size_t at = 0; at < inside.size(); at += inside[at] == quoted.front() ? 2 : 1) buffer += inside[at];
  return buffer;
}

bool read_number(std::string_view text, int64_t& value) { return parse_number(text, value) == NumberFault::none; }

}  // namespace

LineForm AnswerReader::read_other(std::string_view text, bool is_first) {
  text = trim_blanks(text);
  if (text.empty()) return LineForm::ignored;
  const bool header = is_first && is_header(text);
  // Two names also read as a key and a list of one. A header has no bars, unless it is an SQL expression.
  const bool only_list = columns_.list && columns_.values == 1;
  if (header && only_list && !holds(text, '=') && (!holds(text, '|') || holds(text, '('))) return LineForm::ignored;
  if (read_dressed(text)) return LineForm::dressed;
  return header ? LineForm::ignored : LineForm::unreadable;
}

bool AnswerReader::is_header(std::string_view text) {
  const char separator = holds(text, '\t') ? '\t' : ',';
  size_t names = 0;
  for (; !text.empty(); ++names) {
    const std::string_view name = take_field(text, separator);
    if (name.empty() || !(starts_name(name.front()) || name.front() == '(')) return false;
  }
  return names == columns_.keys + columns_.values;
}

// Numbers are taken from the right where they can be, which leaves whatever separators a key or list holds to it.
bool AnswerReader::read_dressed(std::string_view text) {
  if (loose_) text = drop_last_separator(unwrap(text, unwrapped_));
  const size_t first_from_right = columns_.list ? *columns_.list + 1 : 0;
  for (size_t column = columns_.values; column-- > first_from_right;) {
    if (!take_last_number(text, line_.values[column])) return false;
  }
  key_.clear();
  for (size_t field = 0; field < columns_.keys; ++field) {
    const bool takes_rest = field + 1 == columns_.keys && !columns_.list;
    const std::string_view part = take_field(text, takes_rest ? kNoSeparator : next_separator(text));
    if (part.empty() || holds(part, '\t')) return false;
    key_.append(field > 0 ? "\t" : "").append(part);
  }
  line_.key = key_;
  for (size_t column = 0; column < columns_.list.value_or(0); ++column) {
    if (!read_number(take_field(text, next_separator(text)), line_.values[column])) return false;
  }
  return columns_.list ? read_list(text) : text.empty();
}

bool AnswerReader::read_list(std::string_view text) {
  line_.list = take_field(text, kNoSeparator);
  if (loose_ && !holds(line_.list, '|')) {
    const std::string quoted(line_.list);  // the next field may reuse its buffer
    std::string buffer;
    const std::string_view whole = unwrap(quoted, buffer);  // CSV puts its quotes around the brackets
    const char separator = holds(whole, ',') ? ',' : holds(whole, '\t') ? '\t' : ' ';
    list_.clear();
    for (std::string_view rest = whole; !rest.empty();) list_.append(take_field(rest, separator)).append("|");
    line_.list = list_;
  }
  return !line_.list.empty();
}

bool AnswerReader::take_last_number(std::string_view& text, int64_t& value) {
  const size_t start = text.find_last_of(kSeparators) + 1;
  std::string_view field = text.substr(start);
  text = trim_back(text.substr(0, start));
  if (loose_ && holds(field, ':') && starts_name(field.front())) field.remove_prefix(field.find(':') + 1);
  if (loose_ && (text.ends_with('=') || text.ends_with(':'))) {
    // "up = 1" or "up: 1". A key may end so too, so something must be left.
    const std::string_view before = drop_last_name(trim_back(text.substr(0, text.size() - 1)));
    if (!before.empty() && holds(kSeparators, before.back())) text = before;
  }
  text = drop_last_separator(text);
  return read_number(take_field(field, kNoSeparator), value);
}

// Moves `text` past the field and its separator.
std::string_view AnswerReader::take_field(std::string_view& text, char separator) {
  if (loose_) text = drop_label(text);
  if (text.starts_with('"') || (loose_ && text.starts_with('\''))) {
    const size_t size = quoted_size(text);
    if (size == text.size() || (size != kNowhere && separator != kNoSeparator && holds(kSeparators, text[size]))) {
      const std::string_view field = unquote(text.substr(0, size), unquoted_);
      text = drop_first_separator(text.substr(size));
      return field;
    }
  }
  const std::string_view field = text.substr(0, text.find(separator));
  text = drop_first_separator(text.substr(field.size()));
  return loose_ && separator == '\t' ? drop_last_separator(field) : trim_back(field);
}

char AnswerReader::next_separator(std::string_view text) const {
  if (holds(text, '\t')) return '\t';
  // Before a list, a later comma may be between items.
  if (loose_ && columns_.list) return text.find(',') < text.find(' ') ? ',' : ' ';
  return holds(text, ',') ? ',' : ' ';
}

}  // namespace millrace::validation
