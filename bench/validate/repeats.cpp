#include "bench/validate/repeats.h"

#include <sys/mman.h>

#include <atomic>

#include "bench/validate/parallel.h"

namespace millrace::validation {
namespace {

constexpr size_t kBatch = 32;

// One table for all threads, with room for `capacity` hashes.
class HashSet {
 public:
  static constexpr uint64_t kBytesEach = 12;

  // The spare slots take up the luck of a small slice.
  explicit HashSet(uint64_t capacity) : size_(capacity * kBytesEach / sizeof *slots_ + 1024) {
    void* zeros = mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zeros == MAP_FAILED) throw std::bad_alloc();
    madvise(zeros, bytes(), MADV_HUGEPAGE);
    slots_ = static_cast<uint64_t*>(zeros);
  }
  HashSet(const HashSet&) = delete;
  HashSet& operator=(const HashSet&) = delete;
  ~HashSet() { munmap(slots_, bytes()); }

  void prefetch(uint64_t hash) const { __builtin_prefetch(slots_ + home(hash), 1); }

  // False if the hash was there already, or the table is full.
  bool insert(uint64_t hash) {
    hash |= 1;  // 0 is a free slot
    for (size_t slot = home(hash), tried = 0; tried < size_; ++tried, slot = slot + 1 == size_ ? 0 : slot + 1) {
      uint64_t held = 0;
      if (std::atomic_ref(slots_[slot]).compare_exchange_strong(held, hash, std::memory_order_relaxed)) return true;
      if (held == hash) break;
    }
    return false;
  }

 private:
  size_t bytes() const { return size_ * sizeof *slots_; }
  size_t home(uint64_t hash) const { return static_cast<unsigned __int128>(hash) * size_ >> 64; }

  size_t size_;
  uint64_t* slots_;
};

}  // namespace

bool may_repeat_keys(const AnswerFile& file, const Survey& survey, uint64_t memory) {
  if (survey.keys_are_distinct) return false;
  const auto passes = static_cast<uint32_t>(survey.lines * HashSet::kBytesEach / memory + 1);
  std::atomic<bool> repeated = false;
  for (uint32_t pass = 0; pass < passes && !repeated; ++pass) {
    HashSet seen(survey.lines / passes);
    for_each_in_parallel(file.output.ranges().size(), [&](size_t index) {
      // Hashes wait in a batch while their slots are fetched.
      std::vector<uint64_t> batch;
      const auto flush = [&] {
        for (const uint64_t hash : batch) {
          if (!seen.insert(hash)) repeated = true;
        }
        batch.clear();
      };
      file.for_each_line(file.output.ranges()[index], [&](const AnswerLine& line, Place, LineForm form) {
        if (form == LineForm::unreadable) return;
        const uint64_t hash = generator::hash_text(line.key);
        if (static_cast<uint32_t>(hash) % passes != pass) return;
        seen.prefetch(hash);
        batch.push_back(hash);
        if (batch.size() == kBatch) flush();
      });
      flush();
    });
  }
  return repeated;
}

}  // namespace millrace::validation
