#pragma once

#include <optional>
#include <vector>

#include "generator/manifest.h"
#include "generator/table.h"

namespace millrace::generator {

// A description's job, with its columns as positions in the table.
struct Job {
  DeclaredJob declared;
  std::vector<size_t> key;
  bool count = false;
  std::vector<size_t> sums;
  bool adds_total = false;  // a further output column with the sum of the sums
  std::optional<size_t> list;
  // The run is not told where the key is, so it checks that keys look like phone numbers or addresses.
  bool checks_key = false;

  size_t last_column() const;
};

// Refuses a job that could misread a row, or find one bad. A built-in dataset needs no options to be read.
Job read_job(const Setting& description, const Table& table, bool is_built_in);

}  // namespace millrace::generator
