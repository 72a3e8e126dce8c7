// Jobs written as a user would write them. The first argument picks one.
#include <millrace/job.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <stdexcept>
#include <string>

#include "tests/engine/library/trap.h"

namespace {

using millrace::Emitter;
using millrace::Output;
using millrace::Record;

// Counts words. In one of its four functions, it waits for the test on the word "trap", and throws on "throw".
struct Trapped {
  struct Value {
    int64_t count;
    char mark;
  };

  std::string_view step;

  static char mark_of(std::string_view word) { return word == "trap" ? 'w' : word == "throw" ? 't' : ' '; }

  void reach(std::string_view here, char mark) const {
    if (mark == ' ' || here != step) return;
    if (mark == 't') throw std::runtime_error("thrown from " + std::string(here));
    const pid_t self = getpid();
    send(millrace::testing::kTrapDescriptor, &self, sizeof self, MSG_NOSIGNAL);
    recv(millrace::testing::kTrapDescriptor, &mark, 1, 0);
  }

  void map(const Record& record, Emitter<Value>& emit) const {
    millrace::for_each_word(record.line(), [&](std::string_view word) {
      reach("map", mark_of(word));
      emit(word, {1, mark_of(word)});
    });
  }
  void combine(Value& total, const Value& more) const {
    reach("combine", more.mark);
    total.count += more.count;
  }
  void reduce(std::string_view word, const Value& total, Output& out) const {
    reach("reduce", mark_of(word));
    out.field(total.count);
  }
  uint32_t partition(std::string_view word, uint32_t partitions) const {
    reach("partition", mark_of(word));
    return word.size() % partitions;
  }
};

// Lines of "NAME NUMBER". Each gives a pair for every start of the name; those seen once are dropped.
struct Means {
  struct Value {
    int32_t sum;
    int32_t count;
    int32_t most;
  };

  static void map(const Record& record, Emitter<Value>& emit) {
    const std::string_view line = record.line();
    const size_t space = std::min(line.find(' '), line.size());
    int32_t number = 0;
    if (line.empty()) return;
    if (space == line.size() || std::from_chars(line.data() + space + 1, line.end(), number).ec != std::errc()) {
      emit.bad_line("no number");
      emit.bad_line("said twice");
      return;
    }
    for (size_t size = 1; size <= space; ++size) emit(std::string(line.substr(0, size)), {number, 1, number});
  }
  static void combine(auto& total, const auto& more) {
    total = {total.sum + more.sum, total.count + more.count, std::max(total.most, more.most)};
  }
  static void reduce(std::string_view /*name*/, const Value& total, Output& out) {
    if (total.count == 1) out.drop();
    out.field(static_cast<double>(total.sum) / total.count).field(total.most).field("max");
  }
  static uint32_t partition(std::string_view name, auto /*partitions*/) { return name.front() - 'a'; }
};

// Lines of "KEY BYTES". With no combiner, the reducer sees each line's three bytes in input order.
struct Joined {
  using Value = std::array<char, 3>;

  static void map(const Record& record, Emitter<Value>& emit) {
    const std::string_view line = record.line();
    emit(line.substr(0, line.size() - 4), millrace::load<Value>(line.end() - 3));
  }
  static void reduce(std::string_view /*key*/, std::span<Value> values, Output& out) {
    out.field(values.size()).field(std::string_view(values.front().data(), values.size_bytes()));
  }
};

// Counts lines in the largest value there can be, so that few keys fill a table.
struct Wide {
  using Value = std::array<int64_t, 512>;

  static void map(const Record& record, Emitter<Value>& emit) {
    Value one{};
    one.back() = 1;
    emit(record.line(), one);
  }
  static void combine(Value& total, const Value& more) { total.back() += more.back(); }
  static void reduce(std::string_view /*line*/, const Value& total, Output& out) { out.field(total.back()); }
};

// Prints a list that its mapper never fills.
template <bool kDeclared>
struct Unlisted {
  using Value = int64_t;
  static constexpr bool kListsTexts = kDeclared;

  static void map(const Record& record, Emitter<Value>& emit) { emit(record.line(), 1); }
  static void combine(Value& total, const Value& more) { total += more; }
  static void reduce(std::string_view /*line*/, const Value& /*total*/, Output& out) { out.listed_texts(); }
};

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argv[1];
  const auto run = [&](auto job) { return millrace::run_job(job, argc - 1, argv + 1); };
  if (name == "means") return run(Means{});
  if (name == "joined") return run(Joined{});
  if (name == "wide") return run(Wide{});
  if (name == "list-not-declared") return run(Unlisted<false>{});
  if (name == "text-not-emitted") return run(Unlisted<true>{});
  return run(Trapped{name});
}
