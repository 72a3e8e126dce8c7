#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/input/chunks.h"
#include "engine/input/scanner.h"
#include "engine/run/context.h"
#include "engine/run/messages.h"
#include "engine/workers/task.h"

namespace millrace {

// One thread's map side: scan, map, combine. Its table lives on from task to task, until it is settled.
class MapWorker final : private PairSink {
 public:
  explicit MapWorker(JobContext& job);

  TaskResult run(const MapTask& task);
  TaskResult settle();

 private:
  void map_piece(const MapTask& task);
  void map_text(std::string_view text);
  void reject_line(size_t line, LineKind kind, std::string_view cause, std::string_view text);
  void store_skipped();

  Columns columns() override;
  void take(size_t count) override;
  std::string_view keep(std::string_view bytes) override { return kept_.copy(bytes); }
  void reject(size_t index, std::string_view cause) override;

  JobContext& job_;
  Scanner scanner_;
  SplitMapper splits_;
  ChunkReader chunks_;
  Combiner combiner_;
  Arena kept_;
  std::string buffer_;

  MapResult result_;
  PieceResult piece_;
  std::optional<uint64_t> last_rejected_;  // a line is bad once, however many causes the mapper gives
  std::vector<BadLineEntry> skipped_;
  size_t skipped_bytes_ = 0;
  uint64_t unsettled_bytes_ = 0;
  uint64_t unsettled_chunk_bytes_ = 0;
};

}  // namespace millrace
