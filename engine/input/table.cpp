#include "engine/input/table.h"

#include "engine/base/error.h"
#include "engine/input/fields.h"

namespace millrace {

Row::Row(const OpeningLine& line, char separator) : line(line) {
  Fields fields;
  fields.split(line.text, separator);
  cells.assign(fields.all().begin(), fields.all().end());
  trailing_empties = fields.trailing_empties();
}

void Table::refuse(const OpeningLine& line, std::string_view cause, std::string_view advice) const {
  fail("{}:{}: {}: {}\n  {}", escape(name), line.number, cause, quote(line.text), advice);
}

}  // namespace millrace
