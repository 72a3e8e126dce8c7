#pragma once

#include <cstdint>

#include "millrace/job.h"

namespace millrace::jobs {

// Requests from each address.
struct Access {
  using Value = uint64_t;

  static void map(const Record& record, Emitter<Value>& emit) { emit(record.key(), 1); }
  static void combine(Value& total, const Value& more) { total += more; }
  static void reduce(std::string_view /*address*/, const Value& total, Output& out) { out.field(total); }
};

}  // namespace millrace::jobs
