#include "engine/shuffle/runs.h"

#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

constexpr size_t kBuckets = 8;
constexpr size_t kRecord = 1000;
constexpr size_t kRecordsInBucket = 3000;

std::vector<Extent> write_letters(Store& store) {
  RunWriter writer(store, kBuckets, size_t{14} << 20, false);
  for (size_t i = 0; i < kBuckets * kRecordsInBucket; ++i) {
    const size_t bucket = i % kBuckets;
    writer.commit(bucket, std::fill_n(writer.reserve(bucket, kRecord), kRecord, static_cast<char>('a' + bucket)));
  }
  return writer.finish();
}

size_t letters_left(const Store& store, std::span<const Extent> runs, size_t bucket) {
  size_t count = 0;
  RunReader(store, runs, bucket, bucket + 1).for_each_segment(bucket, [&](std::string_view segment) {
    count += std::ranges::count(segment, static_cast<char>('a' + bucket));
    return true;
  });
  return count;
}

TEST(Runs, ReleasingBucketsFreesThemAndSparesAllElse) {
  const TempFolder scratch;
  for (const uint64_t memory : {uint64_t{0}, uint64_t{64} << 20}) {
    Store store(memory, scratch.path(), 1);
    const std::vector<Extent> runs = write_letters(store);
    const Extent neighbour = store.append("kept");
    for (size_t first_needed = 0; first_needed < kBuckets; ++first_needed) {
      release_buckets(store, runs, first_needed);
      EXPECT_EQ(letters_left(store, runs, first_needed), kRecord * kRecordsInBucket) << memory << " " << first_needed;
    }
    if (memory > 0) {
      EXPECT_EQ(letters_left(store, runs, 3), 0);
    }
    store.release(runs);
    std::string buffer;
    EXPECT_EQ(store.read(neighbour, buffer), "kept");
  }
}

}  // namespace
}  // namespace millrace::testing
