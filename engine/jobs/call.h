#pragma once

#include <cstdint>

#include "millrace/job.h"

namespace millrace::jobs {

// Everyone who called each number, in input order. The value counts them, for --sort total.
struct Call {
  using Value = int64_t;
  static constexpr bool kListsTexts = true;

  static void map(const Record& record, Emitter<Value>& emit) { emit(record.key(), 1, record.text()); }
  static void combine(Value& total, const Value& more) { total += more; }

  static void reduce(std::string_view /*callee*/, const Value& callers, Output& out) {
    out.rank_by(callers);
    out.listed_texts();
  }
};

}  // namespace millrace::jobs
