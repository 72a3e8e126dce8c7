#include <gtest/gtest.h>

#include <array>
#include <random>

#include "engine/base/error.h"
#include "engine/input/scan_window.h"
#include "tests/fuzz/scan_comparison.h"
#include "tests/support/process.h"

namespace millrace::testing {
namespace {

// Rows of near misses: most cells are plain, and the rest sit on either side of some rule.
std::string random_input(std::mt19937& random) {
  static constexpr std::array kCells{"1",
                                     "200",
                                     "13700000001",
                                     "1.2.3.4",
                                     "",
                                     " ",
                                     " 7",
                                     "7 ",
                                     "-5",
                                     "+5",
                                     "1.0",
                                     "12345678",
                                     "123456789",
                                     "1.2.3",
                                     "1..2.3",
                                     "1.2.3.4444",
                                     "a.example.org",
                                     "::1",
                                     "[t",
                                     "a|b",
                                     "a\tb",
                                     "\"5\"",
                                     "\"\"",
                                     "\" \"",
                                     "\"a,b\"",
                                     "\"a\"\"b\"",
                                     "\"",
                                     "a\"",
                                     "999999999999999999",
                                     "9223372036854775808",
                                     "255.255.255.255",
                                     "\xef\xbb\xbf",
                                     "\xef\xbb\xbf\"5\"",
                                     "\xff"};
  static constexpr std::array kEndings{"\n", "\n", "\r\n", "\r"};
  std::string input;
  while (input.size() < kLayoutBytes) input += static_cast<char>(random());
  const size_t splitting = random() % 4;
  input[2] = static_cast<char>(splitting);
  const size_t variety = 1 + random() % kCells.size();
  for (size_t lines = random() % 50 == 0 ? 1000 : random() % 20; lines > 0; --lines) {
    for (size_t cells = 1 + random() % 7; cells > 0; --cells) {
      input += kCells.at(random() % (random() % 3 == 0 ? variety : 4));
      if (cells > 1) input += "\t ,|"[splitting];
    }
    input += kEndings.at(random() % kEndings.size());
  }
  return input.substr(0, input.size() - random() % 2);
}

// Usual log lines, with up to two bytes changed, added or dropped.
std::string random_web_log(std::mt19937& random) {
  static constexpr std::array kLines{R"(10.0.0.1 - - [1/Jan/24:00 +0000] "GET /a HTTP/1.1" 200 512 "-" "a b")",
                                     R"(a.example.org - bo [1 +0] "GET 7 HTTP/2" 304 -)",
                                     R"(::1 i - [1 +0] "P /a-path-that-makes-a-long-key HTTP/" 404 12345678)"};
  constexpr std::string_view kBytes = " \t\"\"\\[]-0|x";
  constexpr char kWebLogSplitting = 17;
  std::string input;
  while (input.size() < kLayoutBytes) input += static_cast<char>(random());
  input[2] = kWebLogSplitting;
  for (size_t lines = random() % 60; lines > 0; --lines) {
    std::string line = kLines.at(random() % kLines.size());
    for (size_t edits = random() % 3; edits > 0; --edits) {
      const size_t place = random() % line.size();
      const size_t dropped = random() % 2;
      const size_t added = random() % 4 == 0 ? 0 : 1;
      line.replace(place, dropped, added, kBytes[random() % kBytes.size()]);
    }
    input += line + '\n';
  }
  return input;
}

void expect_agreement_on_every_target(std::string (*make_input)(std::mt19937&)) {
  for (const std::string& target : vector_targets()) {
    use_vector_target(target);
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
      const std::string input = make_input(random);
      ASSERT_EQ(compare_scans(input), "") << target << ", round " << round << ": " << escape(input.substr(0, 1000));
    }
  }
}

TEST(ScannerAgreement, OnRowsOfNearMisses) { expect_agreement_on_every_target(random_input); }

TEST(ScannerAgreement, OnDamagedWebLogs) { expect_agreement_on_every_target(random_web_log); }

TEST(ScannerAgreement, OnKeysThatAreNearlyIpv6) {
  std::mt19937 random(1);
  const std::array groups{"0", "db8", "2001", "ffff", "a1", "7", "c0de", "9f", "", "12345", "g", "AB"};
  std::string text;
  for (int line = 0; line < 200; ++line) text += "::1\n";
  for (int line = 0; line < 20'000; ++line) {
    for (size_t left = 1 + random() % 10; left > 0; --left) {
      text += groups.at(random() % groups.size());
      text += left > 1 ? ':' : '\n';
    }
  }
  const Outcome engine = run_millrace({"run", "access", "-", "--bad-lines", "skip"}, text);
  EXPECT_GT(std::ranges::count(engine.out, '\n'), 500);
  EXPECT_EQ(engine.out, run_millrace({"reference", "access", "-", "--bad-lines", "skip"}, text).out);
}

}  // namespace
}  // namespace millrace::testing
