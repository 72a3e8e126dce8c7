#include "engine/run/input_ledger.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/wire.h"

namespace millrace {

void InputLedger::add(const PieceResult& piece) {
  if (piece.fatal.empty() && !piece.error.empty()) throw Error(piece.error);
  if (source_ != piece.source) start_file(piece);
  if (!piece.fatal.empty()) fail_on_line(place(piece.fatal.front()), piece.fatal.front().kind, job_.spec.input.job);
  if (!first_skipped_place_ && piece.skipped > 0) {
    first_skipped_ = piece.first_skipped.front();
    first_skipped_place_ = place(first_skipped_);
  }
  for (const Extent entries : piece.skipped_log) log_skipped(entries);
  lines_before_ += piece.lines;
  totals_.bytes += piece.bytes;
  totals_.records += piece.records;
  totals_.skipped += piece.skipped;
}

void InputLedger::close() {
  if (first_skipped_place_ && totals_.records == 0) {
    fail_on_no_good_line(*first_skipped_place_, totals_.skipped, job_.spec.input.job);
  }
}

void InputLedger::start_file(const PieceResult& piece) {
  auto& uses = totals_.layouts;
  if (!source_ || piece.layout != last_layout_) {
    std::string description = describe(piece.layout, job_.spec.input);
    last_layout_ = piece.layout;
    last_layout_use_ = std::ranges::find(uses, description, &MapTotals::LayoutUse::description) - uses.begin();
    if (last_layout_use_ == uses.size()) uses.push_back({std::move(description), job_.sources[piece.source].name});
  }
  ++uses[last_layout_use_].files;
  source_ = piece.source;
  lines_before_ = piece.layout.header_lines;
  totals_.bytes += piece.layout.header_bytes;
}

BadLine InputLedger::place(const BadLineEntry& entry) const {
  return {job_.sources[source_.value_or(0)].name, lines_before_ + entry.line + 1, entry.cause, entry.text};
}

void InputLedger::log_skipped(Extent entries) {
  std::string text;
  for (const BadLineEntry& entry : decode<std::vector<BadLineEntry>>(job_.store.read(entries, buffer_))) {
    append_bad_line(place(entry), text);
  }
  if (!log_) log_ = job_.folder->create("_bad-lines");
  log_->write(text);
}

}  // namespace millrace
