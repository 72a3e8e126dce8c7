#pragma once

#include <string>

#include "engine/input/layout.h"
#include "engine/input/text_stream.h"

namespace millrace {

// Works out a file's layout from its first lines. Leaves `text` at the first line to read, Layout::header_bytes in.
// Throws, naming `name` and the line, if the file is ambiguous or lacks a field that `rules` names.
Layout settle_layout(TextStream& text, const InputRules& rules, const std::string& name);

}  // namespace millrace
