#include <algorithm>
#include <optional>

#include "bench/reference/reference.h"
#include "engine/base/error.h"
#include "engine/input/settle.h"

namespace millrace::reference {
namespace {

// Gives a text's lines, a byte at a time. A line past the limit is cut one byte past it.
class LineReader {
 public:
  explicit LineReader(TextStream& text) : text_(text) {}

  bool next(std::string& line) {
    line.clear();
    while (line.size() <= kLongestLine) {
      if (at_ == chunk_.size() && !refill()) return !line.empty();
      const char c = chunk_[at_++];
      const bool ends_crlf = c == '\n' && previous_ == '\r';
      previous_ = c;
      if (ends_crlf) continue;
      if (c == '\n' || c == '\r') break;
      line += c;
    }
    return true;
  }

 private:
  bool refill() {
    text_.skip(chunk_.size());
    chunk_ = text_.peek(1);
    at_ = 0;
    return !chunk_.empty();
  }

  TextStream& text_;
  std::string_view chunk_;
  size_t at_ = 0;
  char previous_ = '\0';
};

// Values in the making. 128 bits hold any sum, so the order of adding cannot matter.
struct Totals {
  std::vector<__int128> numbers;
  std::string list;
};

std::vector<Aggregate> columns_of(const InputRules& rules) {
  if (rules.job == JobKind::flow) return {Aggregate::sum, Aggregate::sum};
  if (rules.job == JobKind::access) return {Aggregate::count};
  if (rules.job == JobKind::call) return {Aggregate::list};
  std::vector<Aggregate> columns;
  columns.reserve(rules.columns.size());
  for (const GroupColumn& column : rules.columns) columns.push_back(column.aggregate);
  return columns;
}

void add_record(const ParsedRecord& record, const std::vector<Aggregate>& columns, Totals& totals) {
  const bool is_first = totals.numbers.empty();
  totals.numbers.resize(columns.size());
  size_t next_number = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    __int128& total = totals.numbers[i];
    if (columns[i] == Aggregate::count || columns[i] == Aggregate::list) {
      total += 1;
      if (columns[i] == Aggregate::list) totals.list.append(record.text).push_back('|');
      continue;
    }
    const __int128 number = record.numbers.at(next_number++);
    if (columns[i] == Aggregate::sum) total += number;
    if (columns[i] == Aggregate::min) total = is_first ? number : std::min(total, number);
    if (columns[i] == Aggregate::max) total = is_first ? number : std::max(total, number);
  }
}

Values finish(const std::string& key, Totals totals, JobKind job) {
  if (job == JobKind::flow) totals.numbers.push_back(totals.numbers[0] + totals.numbers[1]);
  Values values{{}, std::move(totals.list)};
  for (const __int128 number : totals.numbers) {
    if (number > INT64_MAX || number < INT64_MIN) {
      fail("the total for key {} is past the limit of 2^63; check that the right fields are summed", quote(key));
    }
    values.numbers.push_back(static_cast<int64_t>(number));
  }
  return values;
}

class Tally {
 public:
  Tally(const InputRules& rules, const std::function<void(const BadLine&)>& on_bad_line)
      : rules_(rules), on_bad_line_(on_bad_line), columns_(columns_of(rules)) {}

  void add_file(const Source& source) {
    TextStream text(source);
    const Layout layout = settle_layout(text, rules_, source.name);
    LineParser parser(layout, rules_.job);
    LineReader lines(text);
    uint64_t number = layout.header_lines;
    for (std::string line; lines.next(line);) {
      ++number;
      const LineKind kind = parser.parse(line);
      if (kind == LineKind::record) {
        ++answer_.records;
        add_record(parser.record(), columns_, totals_[std::string(parser.record().key)]);
      } else if (kind != LineKind::blank) {
        add_bad_line({source.name, number, parser.cause(), line}, kind);
      }
    }
    if (number > 0) ++answer_.files_by_layout[describe(layout, rules_)];
  }

  Answer answer() && {
    if (first_bad_ && answer_.records == 0) {
      fail_on_no_good_line({first_bad_->file, first_bad_->number, first_bad_->cause, first_bad_->text},
                           answer_.bad_lines, rules_.job);
    }
    while (!totals_.empty()) {
      auto entry = totals_.extract(totals_.begin());
      Values values = finish(entry.key(), std::move(entry.mapped()), rules_.job);
      answer_.rows.emplace_hint(answer_.rows.end(), std::move(entry.key()), std::move(values));
    }
    return std::move(answer_);
  }

 private:
  struct KeptLine {
    std::string file;
    uint64_t number;
    std::string cause;
    std::string text;
  };

  void add_bad_line(const BadLine& line, LineKind kind) {
    if (kind == LineKind::past_limit || !rules_.skip_bad_lines) fail_on_line(line, kind, rules_.job);
    ++answer_.bad_lines;
    if (!first_bad_)
      first_bad_ = {std::string(line.file), line.number, std::string(line.cause), std::string(line.text)};
    if (on_bad_line_) on_bad_line_(line);
  }

  const InputRules& rules_;
  const std::function<void(const BadLine&)>& on_bad_line_;
  std::vector<Aggregate> columns_;
  std::map<std::string, Totals> totals_;
  std::optional<KeptLine> first_bad_;
  Answer answer_;
};

}  // namespace

Answer compute_answer(const InputRules& rules, const std::vector<std::string>& inputs,
                      const std::function<void(const BadLine&)>& on_bad_line) {
  Tally tally(rules, on_bad_line);
  for (const Source& source : list_sources(inputs)) tally.add_file(source);
  return std::move(tally).answer();
}

}  // namespace millrace::reference
