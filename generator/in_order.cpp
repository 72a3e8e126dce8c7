#include "generator/in_order.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "engine/base/error.h"

namespace millrace::generator {
namespace {

using Lock = std::unique_lock<std::mutex>;

class Pipeline {
 public:
  Pipeline(uint64_t items, unsigned threads, const Step& make, const Step& take)
      : items_(items), make_(make), take_(take), threads_(threads), made_(threads * kSlotsPerThread) {}

  // Thread 0 takes whenever it can, and makes otherwise.
  void work(unsigned thread) {
    try {
      Lock lock(mutex_);
      while (!error_ && (thread == 0 ? taken_ : started_) < items_) {
        if (thread == 0 && made_[taken_ % made_.size()]) {
          take_next(lock);
        } else if (started_ < items_ && threads_[thread].started - threads_[thread].taken < kSlotsPerThread) {
          make_next(thread, lock);
        } else {
          threads_[thread].wake.wait(lock);
        }
      }
    } catch (...) {
      abandon();
    }
  }

  // Call while handling an exception.
  void abandon() {
    const Lock lock(mutex_);
    if (!error_) error_ = std::current_exception();
    for (Thread& thread : threads_) thread.wake.notify_one();
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  struct Thread {
    uint64_t started = 0;
    uint64_t taken = 0;
    std::condition_variable wake;
  };

  void make_next(unsigned thread, Lock& lock) {
    const uint64_t item = started_++;
    const size_t slot = thread * kSlotsPerThread + threads_[thread].started++ % kSlotsPerThread;
    lock.unlock();
    make_(item, slot);
    lock.lock();
    made_[item % made_.size()] = slot;
    threads_[0].wake.notify_one();
  }

  void take_next(Lock& lock) {
    const uint64_t item = taken_++;
    const size_t slot = std::exchange(made_[item % made_.size()], std::nullopt).value();
    lock.unlock();
    take_(item, slot);
    lock.lock();
    Thread& maker = threads_[slot / kSlotsPerThread];
    ++maker.taken;
    maker.wake.notify_one();
  }

  uint64_t items_;
  const Step& make_;
  const Step& take_;
  std::mutex mutex_;  // guards all below
  std::vector<Thread> threads_;
  std::vector<std::optional<size_t>> made_;  // a ring, by item: the slot that holds it
  uint64_t started_ = 0;
  uint64_t taken_ = 0;
  std::exception_ptr error_;
};

std::jthread start_helper(Pipeline& pipeline, unsigned thread) {
  try {
    return std::jthread(&Pipeline::work, &pipeline, thread);
  } catch (const std::system_error& error) {
    fail("cannot start thread {}: {}; lower --threads", thread + 1, error.what());
  }
}

}  // namespace

void make_in_order(uint64_t items, unsigned threads, const Step& make, const Step& take) {
  Pipeline pipeline(items, threads, make, take);
  std::vector<std::jthread> helpers;
  helpers.reserve(threads);
  try {
    for (unsigned thread = 1; thread < threads; ++thread) helpers.push_back(start_helper(pipeline, thread));
  } catch (...) {
    pipeline.abandon();
  }
  pipeline.work(0);
  helpers.clear();
  pipeline.rethrow();
}

}  // namespace millrace::generator
