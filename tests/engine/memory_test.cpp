// --memory, against what the kernel says the job holds.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "engine/base/error.h"
#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

// Each page counts once, however many of the processes share it. 0 for a process that has ended.
uint64_t anonymous_bytes(pid_t process) {
  std::ifstream summary(fmt::format("/proc/{}/smaps_rollup", process));
  uint64_t kibibytes = 0;
  for (std::string word; summary >> word;) {
    if (word == "Pss_Anon:") summary >> kibibytes;
  }
  return kibibytes * 1024;
}

uint64_t shared_bytes(pid_t coordinator) {
  namespace fs = std::filesystem;
  std::error_code gone;
  for (fs::directory_iterator link(fmt::format("/proc/{}/fd", coordinator), gone); link != end(link);
       link.increment(gone)) {
    struct stat status{};
    const bool is_store = fs::read_symlink(*link, gone).string().starts_with("/memfd:millrace");
    if (is_store && stat(link->path().c_str(), &status) == 0) return status.st_blocks * 512;
  }
  return 0;
}

class Memory : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer's own memory would be counted";
#endif
  }

  void expect_budget_kept(const Arguments& arguments, uint64_t mebibytes, const std::string& input) const {
    const uint64_t budget = mebibytes << 20;
    Process job(millrace_command(arguments + Arguments{"--memory", std::to_string(budget), "--stats", stats_}), [&] {
      redirect(STDIN_FILENO, input, O_RDONLY);
      redirect(STDOUT_FILENO, "/dev/null", O_WRONLY);
    });
    uint64_t peak = 0;
    while (!ends_within(job, 0.002)) {
      uint64_t bytes = shared_bytes(job.id()) + anonymous_bytes(job.id());
      for (const pid_t worker : workers_of(job.id())) bytes += anonymous_bytes(worker);
      peak = std::max(peak, bytes);
    }
    ASSERT_EQ(job.finish().status, 0);
    EXPECT_GT(statistic(stats_, "spilled_bytes"), budget);
    EXPECT_GT(peak, budget / 4);
    EXPECT_LT(peak, budget + budget / 4);
  }

  TempFolder folder_;
  const std::string stats_ = folder_ / "stats.json";
};

TEST_F(Memory, TheBudgetIsKeptWithManyKeys) {
  const std::string input = generate(folder_ / "data", {"flow-short", "--rows", "3M", "--keys", "10M"});
  expect_budget_kept({"run", "flow", "-", "--sort", "total"}, 32, input);
  expect_budget_kept({"run", "flow", input, "--processes", "2", "--threads", "2"}, 64, input);
}

TEST_F(Memory, TheBudgetIsKeptWithOneListLargerThanIt) {
  std::string calls = "123456789 110\n";
  while (calls.size() < 50'000'000) calls += calls;
  const std::string input = folder_.write("calls", calls);
  expect_budget_kept({"run", "call", input}, 32, input);
}

}  // namespace
}  // namespace millrace::testing
