#include "generator/damage.h"

#include <algorithm>

namespace millrace::generator {
namespace {

Damage replace_from(size_t first, const Table& table, std::string_view text) {
  Damage damage;
  for (size_t column = first; column < table.fields.size(); ++column) damage.push_back({column, PaddedText(text)});
  return damage;
}

// A line that holds a number never passes for a title or a header.
Damage misshape_key(const Table& table, const Job& job) {
  if (job.declared.name() != "access") return {{job.key.front(), PaddedText("unknown")}};
  // Any key would do before an Apache log's "[time]", so the other fields go too.
  Damage damage = replace_from(1, table, table.separator == '-' ? "x" : "-");
  damage.push_back({0, PaddedText(table.separator == '4' ? "500" : "404")});
  return damage;
}

// Empty if it would leave a blank line, which is no error.
Damage drop_needed_field(const Table& table, const Job& job) {
  // Between blanks, a field can be missing only at the end.
  if (table.separator == ' ') return job.last_column() > 0 ? replace_from(job.last_column(), table, "") : Damage();
  Damage damage;
  bool leaves_text = false;
  for (size_t column = 0; column < table.fields.size(); ++column) {
    const Traits& traits = table.fields[column].traits();
    if (std::ranges::count(job.key, column) != 0) {
      damage.push_back({column, PaddedText("")});
    } else {
      leaves_text |= !traits.may_be_empty && !traits.may_start_blank && !traits.may_hold(table.separator);
    }
  }
  return leaves_text ? damage : Damage();
}

}  // namespace

std::vector<Damage> list_damages(const Table& table, const Job& job) {
  std::vector<Damage> damages;
  for (const size_t sum : job.sums) damages.push_back({{sum, PaddedText("NaN")}});
  if (job.checks_key) damages.push_back(misshape_key(table, job));
  if (Damage damage = drop_needed_field(table, job); !damage.empty()) damages.push_back(std::move(damage));
  if (damages.empty()) fail("this dataset's job accepts any line, so none can be bad; leave out --bad-lines");
  return damages;
}

}  // namespace millrace::generator
