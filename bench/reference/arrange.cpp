#include <algorithm>

#include "bench/reference/reference.h"
#include "engine/base/stop.h"

namespace millrace::reference {
namespace {

// Hadoop's Text.hashCode, which takes bytes as signed.
uint32_t hadoop_hash(std::string_view key) {
  uint32_t hash = 1;
  for (const char byte : key) hash = 31 * hash + static_cast<uint32_t>(static_cast<int8_t>(byte));
  return hash;
}

void sort_rows(std::vector<const Row*>& rows, SortOrder order, JobKind job) {
  std::ranges::sort(rows, [&](const Row* a, const Row* b) {
    throw_if_stopped();
    const int64_t a_total = total_of(a->second, job);
    const int64_t b_total = total_of(b->second, job);
    if (order == SortOrder::key || a_total == b_total) return a->first < b->first;
    return order == SortOrder::total ? a_total > b_total : a_total < b_total;
  });
}

bool is_list(const InputRules& rules, size_t column) {
  return rules.job == JobKind::call ||
         (rules.job == JobKind::group && rules.columns[column].aggregate == Aggregate::list);
}

}  // namespace

uint32_t partition_of(std::string_view key, const OutputShape& shape) {
  if (shape.prefixes.empty()) return (hadoop_hash(key) & 0x7fffffff) % shape.partitions;
  uint32_t partition = 0;
  while (partition < shape.prefixes.size() && !key.starts_with(shape.prefixes[partition])) ++partition;
  return partition;
}

int64_t total_of(const Values& values, JobKind job) {
  if (values.numbers.empty()) return 0;
  return job == JobKind::flow ? values.numbers.back() : values.numbers.front();
}

std::vector<std::vector<const Row*>> arrange(const Answer& answer, const JobSpec& spec) {
  std::vector<const Row*> rows;
  rows.reserve(answer.rows.size());
  for (const Row& row : answer.rows) rows.push_back(&row);
  if (spec.output.top && *spec.output.top < rows.size()) {
    sort_rows(rows, SortOrder::total, spec.input.job);
    rows.resize(*spec.output.top);
  }
  sort_rows(rows, spec.output.sort, spec.input.job);
  std::vector<std::vector<const Row*>> parts(spec.output.partitions);
  for (const Row* row : rows) parts.at(partition_of(row->first, spec.output)).push_back(row);
  return parts;
}

std::string format_row(const Row& row, const InputRules& rules) {
  const auto& [key, values] = row;
  std::string line = key;
  for (size_t column = 0; column < values.numbers.size(); ++column) {
    line += '\t';
    line += is_list(rules, column) ? values.list : std::to_string(values.numbers[column]);
  }
  return line + '\n';
}

}  // namespace millrace::reference
