#include <millrace/job.h>

#include <cstdint>
#include <string_view>

struct WordCount {
  using Value = int64_t;

  static void map(const millrace::Record& record, millrace::Emitter<Value>& emit) {
    millrace::for_each_word(record.line(), [&](std::string_view word) { emit(word, 1); });
  }

  static void combine(Value& total, const Value& more) { total += more; }

  static void reduce(std::string_view /*word*/, const Value& total, millrace::Output& out) { out.field(total); }
};

int main(int argc, char** argv) { return millrace::run_job(WordCount{}, argc, argv); }
