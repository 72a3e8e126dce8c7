#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>

#include "millrace/kernel.h"
#include "millrace/words.h"

// A job is a struct with
//
//   using Value = ...;  // trivially copyable
//   void map(const Record&, Emitter<Value>&) const;
//   void combine(Value& total, const Value& more) const;
//   void reduce(std::string_view key, const Value& total, Output&) const;
//
// Without `combine`, the reducer takes std::span<Value>: all of the key's values, in input order. Optional:
//
//   uint32_t partition(std::string_view key, uint32_t partitions) const;
//   static constexpr bool kListsTexts = true;  // emit(key, value, text), then Output::listed_texts
//
// An exception from any of them ends the job with its message.
namespace millrace {

class Record {
 public:
  Record(const RecordBatch& batch, size_t index) : batch_(batch), index_(index) {}

  // In a job run by run_job: the line, without its ending.
  std::string_view line() const { return text(); }

  // In a built-in job: the fields that the file's layout picked.
  const Key& key() const { return batch_.keys[index_]; }
  int64_t number(size_t column) const { return batch_.numbers[column * batch_.column_stride + index_]; }
  std::string_view text() const { return batch_.texts[index_]; }

 private:
  const RecordBatch& batch_;
  size_t index_;
};

template <typename Job>
class JobKernel;

// Takes any number of pairs for a record. Keys and texts are copied when they need to be.
template <typename Value>
class Emitter {
 public:
  template <typename KeyOrText>
  void operator()(const KeyOrText& key, const Value& value) {
    if (lists_texts_) throw std::logic_error("a job with kListsTexts must call emit(key, value, text)");
    add(key_of(key), value);
  }

  template <typename KeyOrText>
  void operator()(const KeyOrText& key, const Value& value, std::string_view text) {
    columns_.texts[count_] = padded(text);
    add(key_of(key), value);
  }

  // Treats this line as --bad-lines says. Call it before emitting anything for the line.
  void bad_line(std::string_view cause) { sink_.reject(record_, cause); }

 private:
  template <typename Job>
  friend class JobKernel;

  static constexpr size_t kWords = (sizeof(Value) + sizeof(Word) - 1) / sizeof(Word);

  Emitter(PairSink& sink, const RecordBatch& batch, bool lists_values, bool lists_texts)
      : sink_(sink), columns_(sink.columns()), batch_(batch), lists_values_(lists_values), lists_texts_(lists_texts) {}

  void add(const Key& key, const Value& value) {
    columns_.keys[count_] = key;
    Word* words = columns_.values + count_ * kWords;
    if (sizeof(Value) % sizeof(Word) != 0) words[kWords - 1] = 0;
    store(words, value);
    if (lists_values_) columns_.texts[count_] = {reinterpret_cast<const char*>(words), sizeof(Value)};
    if (++count_ == PairSink::kCapacity) flush();
  }
  std::string_view padded(std::string_view bytes) { return batch_.holds(bytes) ? bytes : sink_.keep(bytes); }
  const Key& key_of(const Key& key) { return key; }
  Key key_of(std::string_view bytes) { return Key::of_padded(padded(bytes)); }
  void flush() {
    sink_.take(count_);
    count_ = 0;
  }

  PairSink& sink_;
  PairSink::Columns columns_;
  const RecordBatch& batch_;
  bool lists_values_;
  bool lists_texts_;
  size_t count_ = 0;
  size_t record_ = 0;
};

// Loops a job over batches, so that its functions are inlined and the engine itself needs no templates.
template <typename Job>
class JobKernel final : public Kernel {
 public:
  using Value = typename Job::Value;

  explicit JobKernel(Job job = {}) : job_(std::move(job)) {}

  ValueShape shape() const override {
    if (!kCombines) return {.words = 0, .has_list = true, .list_terminator = {}, .emitted_words = kWords};
    return {.words = kWords, .has_list = kListsTexts, .list_terminator = '|', .emitted_words = kWords};
  }

  void map(const RecordBatch& records, PairSink& sink) const override {
    const RecordBatch batch = records;  // a local copy stays in registers
    Emitter<Value> emit(sink, batch, !kCombines, kListsTexts);
    for (; emit.record_ < batch.size; ++emit.record_) job_.map(Record(batch, emit.record_), emit);
    emit.flush();
  }

  void combine(std::span<const uint32_t> picks, Word* const* totals, const Word* values) const override {
    if constexpr (kCombines) {
      for (const uint32_t i : picks) {
        job_.combine(*reinterpret_cast<Value*>(totals[i]), *reinterpret_cast<const Value*>(values + i * kWords));
      }
    }
  }

  void reduce(const GroupBatch& groups, Output& out) const override {
    for (size_t i = 0; i < groups.size; ++i) {
      const Key& key = groups.key(i);
      out.begin(key, kListsTexts ? groups.value(i) + kWords : kCombines ? nullptr : groups.value(i));
      if constexpr (kCombines) {
        job_.reduce(key.bytes(), *reinterpret_cast<const Value*>(groups.value(i)), out);
      } else {
        const std::span<char> bytes = out.read_list();
        job_.reduce(key.bytes(), std::span(reinterpret_cast<Value*>(bytes.data()), bytes.size() / sizeof(Value)), out);
      }
      out.end();
    }
  }

  bool has_partitioner() const override { return kPartitions; }

  uint64_t partition(std::string_view key, uint32_t partitions) const override {
    if constexpr (kPartitions) return job_.partition(key, partitions);
    return 0;
  }

 private:
  static constexpr size_t kWords = Emitter<Value>::kWords;
  // By name, so that a wrong signature fails to compile; and by call, for templates and overloads.
  static constexpr bool kCombines =
      requires { &Job::combine; } || requires(Job job, Value value) { job.combine(value, value); };
  static constexpr bool kPartitions =
      requires { &Job::partition; } || requires(Job job, std::string_view key) { job.partition(key, 1U); };
  static constexpr bool kListsTexts = requires { requires Job::kListsTexts; };
  static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) <= alignof(Word) && sizeof(Value) <= 4096,
                "a Value crosses processes as its bytes: at most 4 KiB of numbers and arrays, with no pointers");
  static_assert(kCombines || !kListsTexts, "a job that lists texts needs a combiner");

  Job job_;
};

// The whole of main: takes the options of `millrace run`, runs the job on the inputs' lines, returns the exit status.
template <typename Job>
int run_job(Job job, int argc, char** argv) {
  return run_kernel(JobKernel<Job>(std::move(job)), argc, argv);
}

}  // namespace millrace
