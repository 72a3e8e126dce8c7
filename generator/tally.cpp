#include "generator/tally.h"

namespace millrace::generator {
namespace {

// Loaded from 16 - n on, it keeps the first n bytes.
constexpr std::array<uint64_t, 4> kMask{UINT64_MAX, UINT64_MAX, 0, 0};

using Hashes = std::array<uint64_t, kBatchRows>;

// As hash_text, but a cell's padding lets a mask stand in for the branches on its size.
void hash_cells(const Cells& cells, size_t first, size_t end, Hashes& hashes) {
  for (size_t i = first; i < end; ++i) {
    const std::string_view cell = cells.text[i];
    if (cell.size() <= 16) [[likely]] {
      const char* mask = reinterpret_cast<const char*>(kMask.data()) + 16 - cell.size();
      hashes[i] = absorb(cell.size(), load<uint64_t>(cell.data()) & load<uint64_t>(mask),
                         load<uint64_t>(cell.data() + 8) & load<uint64_t>(mask + 8));
    } else {
      hashes[i] = hash_text(cell);
    }
  }
}

}  // namespace

Tally::Tally(const Job& job, const Table& table, std::span<const Cells> cells)
    : job_(job), cells_(cells), sums_(job.sums.size()) {
  for (const size_t column : job.key) key_joiner_.add(cells[column], table.fields[column].traits().longest);
  key_buffer_ = batch_buffer(key_joiner_.longest());
}

void Tally::add(size_t rows, std::span<const size_t> bad) {
  if (job_.key.size() > 1) key_joiner_.join(rows, key_buffer_.data(), joined_keys_);
  const Cells& keys = job_.key.size() > 1 ? joined_keys_ : cells_[job_.key.front()];
  size_t first = 0;
  for (const size_t position : bad) {
    add_range(keys, first, position);
    first = position + 1;
  }
  add_range(keys, first, rows);
}

void Tally::add_range(const Cells& keys, size_t first, size_t end) {
  Hashes hashes;
  hash_cells(keys, first, end, hashes);
  const auto add_each = [&](DigestSum& total, const auto& add) {
    DigestSum sum;  // a local stays in registers
    for (size_t i = first; i < end; ++i) add(sum, i);
    total += sum;
  };
  if (job_.count) add_each(count_, [&](DigestSum& sum, size_t i) { sum.add(hashes[i], 1); });
  for (size_t column = 0; column < sums_.size(); ++column) {
    const Cells& values = cells_[job_.sums[column]];
    add_each(sums_[column], [&](DigestSum& sum, size_t i) { sum.add(hashes[i], values.number[i]); });
  }
  if (job_.list) {
    Hashes items;
    hash_cells(cells_[*job_.list], first, end, items);
    add_each(list_, [&](DigestSum& sum, size_t i) { sum.add_item(hashes[i], items[i]); });
  }
}

Digest Tally::digest() const {
  std::vector<DigestSum> columns;
  if (job_.count) columns.push_back(count_);
  DigestSum total;
  for (const DigestSum& sum : sums_) total += columns.emplace_back(sum);
  if (job_.adds_total) columns.push_back(total);
  if (job_.list) columns.push_back(list_);
  return finish_digest(columns);
}

}  // namespace millrace::generator
