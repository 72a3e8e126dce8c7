#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/combine/combiner.h"
#include "engine/input/line_parser.h"
#include "engine/reduce/line_router.h"

// Tasks and their results. A task's first byte is its TaskKind.
namespace millrace {

enum class TaskKind : uint8_t {
  map_split,  // a byte range of a mapped file
  map_chunk,  // text that the coordinator took from a stream
  map_files,  // whole files, whose layouts the worker settles
  reduce,     // hash buckets to lines
  select,     // the first lines of a range, ranked afresh
  write,      // a range to its place in the output
};

struct MapTask {
  TaskKind kind;
  uint32_t source = 0;
  uint32_t source_count = 1;
  Layout layout{};
  uint64_t begin = 0;
  uint64_t end = 0;
  Extent chunk{};
};

struct BadLineEntry {
  uint64_t line = 0;  // in its piece, from 0
  LineKind kind = LineKind::record;
  std::string cause;
  std::string text;

  void members(auto& visit) { visit(line, kind, cause, text); }
};

// What a map task found in one file.
struct PieceResult {
  uint32_t source = 0;
  Layout layout{};
  uint64_t bytes = 0;
  uint64_t lines = 0;
  uint64_t records = 0;
  uint64_t skipped = 0;
  std::vector<BadLineEntry> first_skipped;  // none or one
  std::vector<Extent> skipped_log;          // each an encoded vector of BadLineEntry
  std::vector<BadLineEntry> fatal;          // none or one
  // Trouble with the file itself. Reported in input order, like a bad line.
  std::string error;

  bool has_failed() const { return !fatal.empty() || !error.empty(); }
  void members(auto& visit) {
    visit(source, layout, bytes, lines, records, skipped, first_skipped, skipped_log, fatal, error);
  }
};

struct MapResult {
  std::vector<PieceResult> pieces;
  uint64_t pairs = 0;
  Combiner::Flushed flushed;  // of this task and the unsettled ones before it

  void members(auto& visit) { visit(pieces, pairs, flushed); }
};

// What all tasks of one later phase share. It lies in the store, so that tasks stay small.
struct PhasePlan {
  std::vector<Extent> runs{};
  Ranges ranges{};                    // where lines go
  uint64_t top = 0;                   // reduce: lines that cannot be among this many largest may be left out
  std::vector<uint64_t> part_ends{};  // write

  void members(auto& visit) { visit(runs, ranges, top, part_ends); }
};

struct BucketTask {
  TaskKind kind;
  Extent plan{};
  uint32_t first = 0;
  uint32_t last = 0;    // past the end
  uint64_t lines = 0;   // select: how many
  uint64_t offset = 0;  // write: in the whole output
  Extent target{};      // write, for stdout: where the coordinator will find the bytes
};

struct ReduceResult {
  RoutedLines lines;
  uint64_t keys = 0;

  void members(auto& visit) { visit(lines, keys); }
};

}  // namespace millrace
