#pragma once

#include <optional>

#include "engine/input/table.h"

// Layouts whose fields are found by name. Both functions need a table with rows.
namespace millrace {

// By the names of a web server log or of the table's header; none if nothing names the fields. Throws if a name that
// the user gave is missing, or if names leave a choice.
std::optional<Layout> layout_by_names(const Table& table);

// Makes a row bad if its width shows that its values are not under their headings.
void hold_to_width(const Table& table, const Row& header, Layout& layout);

}  // namespace millrace
