#include "engine/base/console.h"

#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "engine/base/file.h"
#include "engine/base/quantity.h"

namespace millrace {
namespace {

constexpr double kRedrawSeconds = 0.1;

bool is_quiet = false;
std::atomic<bool> status_on_screen{false};

void write_stderr(std::string_view text) {
  const std::string line = fmt::format("{}{}", status_on_screen.exchange(false) ? "\r\033[K" : "", text);
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace

void print(std::string_view text) { File::standard_output().write(text); }

void print_error(std::string_view message) { write_stderr(fmt::format("millrace: {}\n", message)); }

void set_quiet(bool quiet) { is_quiet = quiet; }

void print_note(std::string_view line) {
  if (!is_quiet) write_stderr(fmt::format("{}\n", line));
}

Progress::Progress(std::string label, uint64_t total, std::string unit)
    : label_(std::move(label)), total_(total), unit_(std::move(unit)), visible_(!is_quiet && isatty(STDERR_FILENO)) {}

Progress::~Progress() { write_stderr(""); }

void Progress::update(uint64_t done) {
  if (!visible_) return;
  const double now = watch_.seconds();
  if (now - drawn_at_ < kRedrawSeconds || done == 0) return;
  drawn_at_ = now;
  const auto amount = [&](double value) {
    return unit_ == "B" ? format_size(static_cast<uint64_t>(value))
                        : fmt::format("{} {}", format_rounded(value), unit_);
  };
  const auto so_far = static_cast<double>(done);
  const auto total = static_cast<double>(total_);
  if (done <= total_) {
    write_stderr(fmt::format("{}: {:.0f}%, {}/s, {:.0f} s left", label_, 100 * so_far / total, amount(so_far / now),
                             (total - so_far) * now / so_far));
  } else {
    write_stderr(fmt::format("{}: {}, {}/s", label_, amount(so_far), amount(so_far / now)));
  }
  status_on_screen = true;
}

}  // namespace millrace
