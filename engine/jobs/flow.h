#pragma once

#include <cstdint>
#include <stdexcept>

#include "millrace/job.h"

namespace millrace::jobs {

// Bytes sent and received by each phone.
struct Flow {
  struct Value {
    uint64_t up;
    uint64_t down;
  };

  static constexpr uint64_t kTooLarge = uint64_t{1} << 63;

  // Once a sum reaches 2^63 it stays there, in whatever order values are added.
  static uint64_t add(uint64_t a, uint64_t b) { return (a + b) | ((a | b) & kTooLarge); }

  static void map(const Record& record, Emitter<Value>& emit) {
    emit(record.key(), {static_cast<uint64_t>(record.number(0)), static_cast<uint64_t>(record.number(1))});
  }

  static void combine(Value& total, const Value& more) { total = {add(total.up, more.up), add(total.down, more.down)}; }

  static void reduce(std::string_view /*phone*/, const Value& total, Output& out) {
    const uint64_t both = add(total.up, total.down);
    if (both >= kTooLarge)
      throw std::overflow_error("its total is 2^63 or more, past the limit; check the input's numbers");
    out.rank_by(static_cast<int64_t>(both));
    out.field(total.up).field(total.down).field(both);
  }
};

}  // namespace millrace::jobs
