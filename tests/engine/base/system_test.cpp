#include <gmock/gmock.h>
#include <sched.h>

#include "engine/base/error.h"
#include "engine/base/machine.h"
#include "engine/base/staged_folder.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {
namespace {

using ::testing::ElementsAre;

class Staging : public ::testing::Test {
 protected:
  void write_output(const char* part, bool overwrite) const {
    StagedFolder staged(out_, overwrite, is_job_output_name);
    staged.create(part).write("new");
    staged.commit();
  }

  TempFolder folder_;
  const std::string out_ = folder_ / "out";
};

TEST_F(Staging, LeavesNothingWithoutACommit) {
  StagedFolder(out_, false, is_job_output_name).create("part-r-00000");
  EXPECT_THAT(names_in(folder_.path()), ElementsAre());
}

TEST_F(Staging, ReplacesAnOutputWholeAndOnlyWhenAsked) {
  write_output("part-r-00000", false);
  EXPECT_THROW(write_output("part-r-00001", false), Error);
  write_output("part-r-00002", true);
  EXPECT_THAT(names_in(out_), ElementsAre("part-r-00002"));
  EXPECT_THAT(names_in(folder_.path()), ElementsAre("out"));
}

TEST_F(Staging, NeverReplacesOtherFiles) {
  for (const char* name : {"a/notes.txt", "b/part-r-00000.bak", "c/part-r-00000/inner", "d"}) {
    const std::string path = folder_.write(name, "mine");
    EXPECT_THROW(StagedFolder(folder_ / std::string(1, name[0]), true, is_job_output_name), Error) << name;
    EXPECT_EQ(read_file(path), "mine");
  }
}

TEST_F(Staging, SparesAFileThatArrivesDuringTheRun) {
  write_output("part-r-00000", false);
  StagedFolder staged(out_, true, is_job_output_name);
  folder_.write("out/notes.txt", "mine");
  EXPECT_THROW(staged.commit(), Error);
  EXPECT_THAT(names_in(out_), ElementsAre("notes.txt", "part-r-00000"));
}

TEST(Machine, RespectsTheTightestUnifiedCgroup) {
  const TempFolder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
  EXPECT_EQ(available_memory(root.path()), 8000 * 1024);
  root.write("proc/self/cgroup", "0::/outer/inner\n");
  root.write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  root.write("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(usable_cores(root.path()), usable_cores(root / "none"));
  root.write("sys/fs/cgroup/outer/memory.max", "5000\n");
  root.write("sys/fs/cgroup/outer/memory.stat", "anon 1000\nfile 3000\nshmem 500\n");
  root.write("sys/fs/cgroup/outer/cpu.max", "50000 100000\n");
  EXPECT_EQ(available_memory(root.path()), 3500);
  EXPECT_EQ(usable_cores(root.path()), 1);
}

TEST(Machine, RespectsCgroupsOfVersionOne) {
  for (const char* controllers : {"cpu", "cpu,cpuacct", "cpuacct,cpu"}) {
    const TempFolder root;
    root.write("proc/self/cgroup", fmt::format("5:cpuset:/\n4:{}:/job\n3:memory:/job\n0::/\n", controllers));
    root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
    root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n");
    root.write("sys/fs/cgroup/memory/job/memory.stat", "rss 1\ntotal_rss 1000\ntotal_shmem 500\n");
    EXPECT_EQ(available_memory(root.path()), 3500);
    EXPECT_EQ(usable_cores(root.path()), 1) << controllers;
  }
}

TEST(Machine, RespectsAffinity) {
  cpu_set_t all;
  cpu_set_t one;
  ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(usable_cores(), 1);
  sched_setaffinity(0, sizeof all, &all);
}

}  // namespace
}  // namespace millrace::testing
