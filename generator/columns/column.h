#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generator/columns/cells.h"
#include "generator/columns/traits.h"
#include "generator/random/stream.h"
#include "generator/setting.h"

namespace millrace::generator {

// Makes one column's values. It owns the buffers that its cells point into, so each thread builds its own.
class Column {
 public:
  explicit Column(const Traits& traits) : traits_(traits) {}
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;
  virtual ~Column() = default;

  const Traits& traits() const { return traits_; }
  // A value depends on its row's number alone.
  virtual void fill(Rows rows, Cells& cells) = 0;

 private:
  Traits traits_;
};

using ColumnPointer = std::unique_ptr<Column>;

// What the columns of one dataset share while they are built.
struct ColumnContext {
  uint64_t rows = 0;
  uint64_t seed = 0;
  const Setting* main_key = nullptr;
  // The command line's choices for the main key. Building it fills in those that were left open.
  std::optional<uint64_t> keys;
  std::optional<std::string> skew;
  uint64_t streams = 0;

  RandomStream new_stream() { return {seed, ++streams}; }
};

// `extra` names the settings that the caller reads from the same table.
ColumnPointer make_column(const Setting& table, ColumnContext& context, std::vector<std::string_view> extra);

// The first column of type key in `table`, or in the columns that it is made of. Null if there is none.
const Setting* find_key(const Setting& table);

// A text that goes into rows, so that it may not hold a line end.
const std::string& row_text(const Setting& setting);

}  // namespace millrace::generator
