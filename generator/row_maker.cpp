#include "generator/row_maker.h"

#include <algorithm>
#include <utility>

namespace millrace::generator {

RowMaker::RowMaker(const Description& description, const GenerateOptions& options, uint64_t rows)
    : context_{.rows = rows, .seed = options.seed, .keys = options.keys, .skew = options.skew},
      table_(read_table(description.settings, context_)),
      recipe_{description.text,           rows,         context_.keys.value_or(0),
              context_.skew.value_or(""), options.seed, options.bad_line_rate},
      cells_(table_.fields.size()),
      quote_buffers_(table_.fields.size()),
      joiner_({&table_.separator, 1}, table_.line_end),
      bad_stream_(context_.new_stream()) {
  if (description.settings.find("job") != nullptr) {
    tally_.emplace(job_.emplace(read_job(description.settings, table_, description.is_built_in)), table_, cells_);
  }
  if (options.bad_line_rate > 0) {
    if (!job_) fail("--bad-lines needs a [job] in the description, since the job decides which lines are bad");
    damages_ = list_damages(table_, *job_);
  }
  for (size_t i = 0; i < cells_.size(); ++i) {
    size_t longest = table_.fields[i].traits().longest;
    if (table_.fields[i].may_be_quoted(table_.separator)) {
      longest = 2 * longest + 2;
      quote_buffers_[i] = batch_buffer(longest);
    }
    joiner_.add(cells_[i], std::max(longest, kLongestReplacement));
  }
}

char* RowMaker::write(uint64_t first, uint64_t count, char* out, uint64_t stride) {
  std::array<uint64_t, kBatchRows> rows;
  for (size_t i = 0; i < kBatchRows; ++i) rows[i] = first + i * stride;
  for (uint64_t done = 0; done < count; done += kBatchRows) {
    out = write_batch({rows.data(), std::min<size_t>(kBatchRows, count - done)}, out);
    for (uint64_t& row : rows) row += kBatchRows * stride;
  }
  return out;
}

char* RowMaker::write_batch(Rows rows, char* out) {
  for (size_t i = 0; i < cells_.size(); ++i) table_.fields[i].column->fill(rows, cells_[i]);
  if (!damages_.empty()) choose_bad(rows);
  if (tally_) tally_->add(rows.size(), bad_);
  for (size_t i = 0; i < cells_.size(); ++i) {
    if (!quote_buffers_[i].empty()) quote_field(i, rows.size());
  }
  for (const size_t position : bad_) {
    // The word's top bits made the row bad, so its low bits choose how.
    const Damage& damage = damages_[scale(bad_stream_(rows[position]) << 48, damages_.size())];
    for (const auto& [column, text] : damage) cells_[column].text[position] = text.view();
  }
  return joiner_.write(rows.size(), out);
}

void RowMaker::choose_bad(Rows rows) {
  const uint64_t threshold = as_fraction(recipe_.bad_line_rate);
  bad_.clear();
  for (size_t i = 0; i < rows.size(); ++i) {
    if (bad_stream_(rows[i]) <= threshold) bad_.push_back(i);
  }
  bad_lines_ += bad_.size();
}

void RowMaker::quote_field(size_t field, size_t rows) {
  const bool always = table_.fields[field].quoting == Quoting::always;
  char* out = quote_buffers_[field].data();
  for (std::string_view& text : std::span(cells_[field].text).first(rows)) {
    char* end = write_quoted(text, table_.separator, always, out);
    text = {std::exchange(out, end), end};
  }
}

}  // namespace millrace::generator
