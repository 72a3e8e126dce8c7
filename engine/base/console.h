#pragma once

#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace millrace {

// Writes data to stdout, unbuffered.
void print(std::string_view text);

void print_error(std::string_view message);

// Silences notes and progress.
void set_quiet(bool quiet);

void print_note(std::string_view line);

// One line for stderr.
template <typename... Values>
void note(fmt::format_string<Values...> message, Values&&... values) {
  print_note(fmt::format(message, std::forward<Values>(values)...));
}

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// A status line with share done, rate and time left. Shows on a terminal only, and is erased by the destructor.
class Progress {
 public:
  // `unit` is "B" or a plural noun. A `total` of 0 means unknown.
  Progress(std::string label, uint64_t total, std::string unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Cheap between redraws. Call from one thread at a time.
  void update(uint64_t done);

 private:
  std::string label_;
  uint64_t total_;
  std::string unit_;
  bool visible_;
  Stopwatch watch_;
  double drawn_at_ = 0;
};

}  // namespace millrace
