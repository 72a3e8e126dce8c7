#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "engine/base/error.h"
#include "engine/input/scan_window.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

// Random records, written in random spellings, must give the totals of the records themselves.
namespace millrace::testing {
namespace {

using Cells = std::vector<std::string>;

class RandomFile {
 public:
  RandomFile(const std::string& job, unsigned seed, size_t rows) : job_(job), random_(seed) {
    separator_ = pick({"\t", ",", ";", "|", " "});
    ending_ = pick({"\n", "\r\n", "\r", ""});
    oddness_ = std::stoi(pick({"1", "3", "100"}));
    is_long_ = job == "flow" && one_in(2);
    if (one_in(3)) text_ = "\xef\xbb\xbf";
    if (one_in(3)) add_header();
    while (rows-- > 0) add_record();
    if (one_in(2)) text_.erase(text_.find_last_not_of("\r\n") + 1);
  }

  const std::string& text() const { return text_; }

  std::string answer() const {
    std::string lines;
    for (const auto& [key, totals] : totals_) {
      const auto& [up, down, count, callers] = totals;
      lines += job_ == "flow" ? fmt::format("{}\t{}\t{}\t{}\n", key, up, down, up + down)
                              : fmt::format("{}\t{}\n", key, job_ == "call" ? callers : std::to_string(count));
    }
    return lines;
  }

 private:
  struct Totals {
    uint64_t up = 0;
    uint64_t down = 0;
    uint64_t count = 0;
    std::string callers;
  };

  bool one_in(unsigned odds) { return random_() % odds == 0; }
  bool odd() { return one_in(oddness_); }
  std::string pick(const Cells& choices) { return choices[random_() % choices.size()]; }

  void add_header() {
    if (one_in(2)) add_line({"Report"});
    Cells names = job_ == "flow"   ? Cells{"Phone", "up_flow", "DOWNLOAD", "note"}
                  : job_ == "call" ? Cells{"from", "被叫", "note"}
                                   : Cells{"IP", "app", "note"};
    is_long_ = false;
    order_.resize(names.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::shuffle(order_.begin(), order_.end(), random_);
    add_line(reorder(names));
  }

  Cells reorder(const Cells& cells) const {
    Cells moved;
    for (const size_t index : order_) moved.push_back(cells[index]);
    return order_.empty() ? cells : moved;
  }

  std::string spell(uint64_t number) {
    const std::string plain = std::to_string(number);
    const std::string scientific = fmt::format("{}.{}E+{:02}", plain[0], plain.substr(1), plain.size() - 1);
    return odd() ? pick({"+" + plain, "000" + plain, plain + ".0", plain + "0e-1", scientific}) : plain;
  }

  std::string note() { return separator_ == " " ? "n" : pick({"n", "two words", "5\" disk", "\xca\xd3\xc6\xb5"}); }

  void add_record() {
    const std::string tail = std::to_string(random_() % 5);
    const std::string key = job_ == "access"
                                ? pick({"10.0.0.", "192.168.100.20", "2001:db8::8a2e:370:", "a.example.org"}) + tail
                                : pick({"1370000000", "0", "+86-137-0000-000"}) + tail;
    const uint64_t up = random_() >> random_() % 32;
    const uint64_t down = uint64_t{random_()} << random_() % 20;
    const std::string caller = pick({"100000001", "anonymous", "7"});
    Totals& totals = totals_[key];
    totals = {totals.up + up, totals.down + down, totals.count + 1, totals.callers + caller + '|'};
    Cells cells = job_ == "flow"   ? Cells{key, spell(up), spell(down)}
                  : job_ == "call" ? Cells{caller, key}
                                   : Cells{key, "QQ"};
    if (is_long_) cells = {"1363157985066", key, note(), "10.0.0.1", cells[1], cells[2], "200"};
    if (is_long_ && one_in(2)) cells.insert(cells.begin() + 3, "");
    if (!order_.empty()) cells.push_back(note());
    add_line(reorder(cells));
    if (odd()) add_line({});
  }

  std::string dress(std::string cell) {
    if (separator_ != " " && odd()) {
      if (const size_t at = cell.find('"'); at != std::string::npos) cell.replace(at, 1, "\"\"" + separator_);
      cell = '"' + cell + '"';
    }
    return odd() ? pick({"", " "}) + cell + pick({"", "  "}) : cell;
  }

  void add_line(const Cells& cells) {
    for (size_t i = 0; i < cells.size(); ++i) text_ += (i > 0 ? separator_ : "") + dress(cells[i]);
    text_ += ending_.empty() ? pick({"\n", "\r\n", "\r"}) : ending_;
  }

  std::string job_;
  std::mt19937 random_;
  std::string separator_;
  std::string ending_;  // empty for a mix
  unsigned oddness_;    // one cell in so many is spelled oddly
  bool is_long_;
  std::vector<size_t> order_;  // of the columns, under a header
  std::string text_;
  std::map<std::string, Totals> totals_;
};

class Spellings : public ::testing::TestWithParam<std::string> {
 protected:
  void expect_answer(const RandomFile& file, const std::string& command, const Arguments& settings) const {
    Arguments arguments{command, GetParam(), folder_.write("in", file.text())};
    arguments.insert(arguments.end(), settings.begin(), settings.end());
    const Outcome outcome = run_millrace(arguments);
    ASSERT_EQ(outcome.out, file.answer()) << outcome.err << escape(file.text().substr(0, 1000));
  }

  TempFolder folder_;
};

TEST_P(Spellings, GiveTheRecordsTotalsOnEveryTarget) {
  for (unsigned seed = 0; seed < 30 && !HasFailure(); ++seed) {
    const RandomFile file(GetParam(), seed, seed % 2 == 0 ? 1000 : 1 + seed / 4);
    expect_answer(file, "reference", {});
    for (const std::string& target : vector_targets()) {
      SCOPED_TRACE(target);
      expect_answer(file, "run", {"--target", target});
    }
  }
}

// Splits of one byte put a boundary at every offset, inside each CRLF too.
TEST_P(Spellings, SurviveASplitAtEveryOffset) {
  for (unsigned seed = 100; seed < 115 && !HasFailure(); ++seed) {
    const RandomFile file(GetParam(), seed, 8);
    for (const char* size : {"1", "2", "37"}) expect_answer(file, "run", {"--split-size", size, "--processes", "2"});
  }
}

INSTANTIATE_TEST_SUITE_P(, Spellings, ::testing::Values("flow", "access", "call"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace millrace::testing
