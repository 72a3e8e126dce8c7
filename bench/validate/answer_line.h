#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/input/rules.h"

namespace millrace::validation {

// One line of a job's output. Its views are good until the next line is read.
struct AnswerLine {
  std::string_view key;                       // several fields are joined by tabs
  std::array<int64_t, kMostFields> values{};  // by column; 0 in the list's place
  std::string_view list;                      // items, with a bar between them and maybe after the last
};

// The fields of a job's output lines.
struct Columns {
  explicit Columns(const InputRules& rules);

  // What --sort total and --top go by.
  int64_t total(const AnswerLine& line) const;
  // For messages, such as "a key, then 3 numbers".
  std::string describe() const;

  bool is_flow;
  size_t keys;
  size_t values;
  std::optional<size_t> list;  // which of the values
};

template <typename Visit>
void for_each_item(std::string_view list, Visit visit) {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find('|'));
    visit(item);
    list.remove_prefix(std::min(item.size() + 1, list.size()));
  }
}

// `a=b` is a labelled key from one author and the key itself from another. An output is read one way throughout.
enum class Reading : uint8_t {
  loose,    // labels, wrappers and quotes are ignored
  literal,  // they are data, but for CSV quotes in lines that are not plain
};

enum class LineForm : uint8_t {
  plain,    // as Millrace prints it, and the same under both readings
  dressed,  // any other way
  ignored,  // blank, or a header
  unreadable,
};

class AnswerReader {
 public:
  AnswerReader(const Columns& columns, Reading reading) : columns_(columns), loose_(reading == Reading::loose) {}

  // `text` comes without its line end. Only a file's first line can be a header.
  LineForm read(std::string_view text, bool is_first) {
    return read_plain(text) ? LineForm::plain : read_other(text, is_first);
  }

  const AnswerLine& line() const { return line_; }

 private:
  bool read_plain(std::string_view text);
  LineForm read_other(std::string_view text, bool is_first);
  bool read_dressed(std::string_view text);
  bool read_list(std::string_view text);
  bool is_header(std::string_view text);
  bool take_last_number(std::string_view& text, int64_t& value);
  std::string_view take_field(std::string_view& text, char separator);
  char next_separator(std::string_view text) const;

  Columns columns_;
  bool loose_;
  AnswerLine line_;
  std::string unwrapped_;
  std::string unquoted_;
  std::string key_;
  std::string list_;
};

}  // namespace millrace::validation
