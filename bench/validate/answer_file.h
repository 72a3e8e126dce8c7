#pragma once

#include "bench/validate/answer_line.h"
#include "bench/validate/output.h"

namespace millrace::validation {

// An output, and how to read its lines.
struct AnswerFile {
  const Output& output;
  const Columns& columns;
  Reading reading;

  // Calls visit(line, place, form) for every line that is not ignored. An unreadable line's fields mean nothing.
  template <typename Visit>
  void for_each_line(const Range& range, Visit visit) const {
    AnswerReader reader(columns, reading);
    output.text_of(range.part).for_each_line(range, [&](std::string_view text, Place place) {
      const LineForm form = reader.read(text, place.offset == 0);
      if (form != LineForm::ignored) visit(reader.line(), place, form);
    });
  }

  // Calls visit(line, place) for every readable line, in order.
  template <typename Visit>
  void for_each_readable_line(Visit visit) const {
    for (const Range& range : output.ranges()) {
      for_each_line(range, [&](const AnswerLine& line, Place place, LineForm form) {
        if (form != LineForm::unreadable) visit(line, place);
      });
    }
  }
};

}  // namespace millrace::validation
