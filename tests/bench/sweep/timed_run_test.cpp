#include "bench/sweep/timed_run.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <functional>

#include "bench/sweep/process_tree.h"
#include "engine/base/file.h"
#include "tests/support/temp_folder.h"

namespace millrace::bench {
namespace {

TEST(TimedRun, LastsUntilTheLastDescendantHasEnded) {
  const testing::TempFolder folder;
  Launch launch;
  // The orphan starts its work only once its parent is gone.
  launch.command = {"sh", "-c", "(while kill -0 $$; do :; done; head -c 30000000 /dev/zero | wc -c) & exit 7"};
  launch.stdout_path = folder / "out";
  const Timing timing = run_timed(launch);
  EXPECT_EQ(read_file(launch.stdout_path), "30000000\n");
  EXPECT_EQ(WEXITSTATUS(timing.wait_status), 7);
  EXPECT_GT(timing.cpu_seconds, 0);
}

constexpr size_t kBlock = 32 << 20;

char* map(int flags, int descriptor) {
  return static_cast<char*>(mmap(nullptr, kBlock, PROT_READ | PROT_WRITE, flags, descriptor, 0));
}

// The memory, in blocks, of two processes that each call `hold`, beyond what they have without it.
double blocks_held(const std::function<void()>& hold) {
  const auto measure = [](const std::function<void()>& work) {
    ProcessTree tree;
    std::array<int, 2> ready{};
    EXPECT_EQ(pipe(ready.data()), 0);
    const File reader(ready[0], "a pipe");
    const File writer(ready[1], "a pipe");
    for (int process = 0; process < 2; ++process) {
      if (fork() == 0) {
        work();
        writer.write("!");
        pause();
      }
      std::array<char, 1> byte;
      reader.read_some(byte);
    }
    const auto bytes = static_cast<double>(tree.memory());
    tree.kill_all();
    return bytes;
  };
  const double idle = measure([] {});
  return (measure(hold) - idle) / kBlock;
}

TEST(ProcessTree, CountsAnonymousMemoryInEachProcess) {
  EXPECT_NEAR(blocks_held([] { std::memset(map(MAP_PRIVATE | MAP_ANONYMOUS, -1), 1, kBlock); }), 2, 0.3);
}

TEST(ProcessTree, CountsSharedMemoryOnce) {
  char* shared = map(MAP_SHARED | MAP_ANONYMOUS, -1);
  EXPECT_NEAR(blocks_held([&] { std::memset(shared, 1, kBlock); }), 1, 0.3);
  munmap(shared, kBlock);
}

TEST(ProcessTree, CountsAMemfdOnceWhetherItIsMappedOrNot) {
  for (const bool is_mapped : {false, true}) {
    const File memfd(memfd_create("test", 0), "a memfd");
    const double blocks = blocks_held([&] {
      for (size_t offset = 0; offset < kBlock; offset += 4096) memfd.write_at("x", offset + 4095);
      if (is_mapped) std::memset(map(MAP_SHARED, memfd.descriptor()), 1, kBlock);
    });
    EXPECT_NEAR(blocks, 1, 0.3);
  }
}

}  // namespace
}  // namespace millrace::bench
