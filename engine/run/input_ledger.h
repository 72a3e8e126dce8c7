#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/input/bad_lines.h"
#include "engine/run/context.h"
#include "engine/run/map_phase.h"
#include "engine/run/messages.h"

namespace millrace {

// Adds up map results in input order, which is what turns a line's place in its split into its line number.
class InputLedger {
 public:
  InputLedger(const JobContext& job, MapTotals& totals) : job_(job), totals_(totals) {}

  // Throws if the piece failed.
  void add(const PieceResult& piece);
  // Throws if there were bad lines and nothing else.
  void close();

 private:
  void start_file(const PieceResult& piece);
  BadLine place(const BadLineEntry& entry) const;
  void log_skipped(Extent entries);

  const JobContext& job_;
  MapTotals& totals_;
  std::optional<uint32_t> source_;
  uint64_t lines_before_ = 0;
  Layout last_layout_;
  size_t last_layout_use_ = 0;
  BadLineEntry first_skipped_;
  std::optional<BadLine> first_skipped_place_;
  std::optional<File> log_;
  std::string buffer_;
};

}  // namespace millrace
