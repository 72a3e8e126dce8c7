// Jobs that run into the system's limits.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

void limit(int resource, rlim_t most) {
  const rlimit both{most, most};
  setrlimit(resource, &both);
}

class Limits : public ::testing::Test {
 protected:
  Outcome run(const Arguments& arguments, const std::function<void()>& prepare) const {
    return Process(millrace_command(job_ + arguments), prepare).finish();
  }

  // Root is bound by neither permissions nor the process limit. The copy is for a checkout that only root can enter.
  Outcome run_unprivileged(const Arguments& arguments, const std::function<void()>& prepare) const {
    constexpr uid_t kUnusedId = 61'873;
    const TempFolder programs;
    std::filesystem::copy_file(millrace_command({}).front(), programs / "millrace");
    for (const std::string& folder : {programs.path(), folder_.path()}) chmod(folder.c_str(), 0777);
    return Process(Arguments{programs / "millrace"} + job_ + arguments,
                   [&] {
                     if (getuid() == 0 && setuid(kUnusedId) != 0) _exit(126);
                     setenv("ASAN_OPTIONS", "detect_leaks=0", 1);  // the leak check needs a process of its own
                     prepare();
                   })
        .finish();
  }

  void expect_trouble(const Outcome& outcome, const std::string& place, const std::string& cause) const {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(place));
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_THAT(names_in(folder_.path()), ElementsAre("data"));
  }

  TempFolder folder_;
  const std::string out_ = folder_ / "out";
  const std::string input_ = generate(folder_ / "data", {"call", "--rows", "100k"});
  const Arguments job_{"run", "call", input_};
};

TEST_F(Limits, AFullStdoutIsReported) {
  expect_trouble(run({}, [] { redirect(STDOUT_FILENO, "/dev/full", O_WRONLY); }), "stdout", "No space left");
}

TEST_F(Limits, AFileSizeLimitOnScratchIsReported) {
  const Outcome outcome = run({"-o", out_, "--scratch", folder_.path()}, [] { limit(RLIMIT_FSIZE, 100'000); });
  expect_trouble(outcome, "scratch file in " + folder_.path(), "File too large");
}

TEST_F(Limits, AFileSizeLimitOnTheOutputIsReported) {
  // Many workers have many scratch files, each well under the limit.
  const Arguments spread{"-o", out_, "--processes", "16", "--split-size", "50k"};
  expect_trouble(run(spread, [] { limit(RLIMIT_FSIZE, 1'000'000); }), out_ + "/part-r-00000", "File too large");
}

TEST_F(Limits, AFailedForkIsReported) {
  expect_trouble(run_unprivileged({"-o", out_}, [] { limit(RLIMIT_NPROC, 1); }), "worker process", "ulimit -u");
}

TEST_F(Limits, AThreadThatCannotStartIsReported) {
  if (getuid() != 0) GTEST_SKIP() << "needs a user id with no other process";
  const Arguments threads{"-o", out_, "--processes", "1", "--threads", "6"};
  expect_trouble(run_unprivileged(threads, [] { limit(RLIMIT_NPROC, 4); }), "cannot start a thread", "--threads");
}

TEST_F(Limits, AnUnreadableFileIsReported) {
  chmod(input_.c_str(), 0);
  for (const char* split : {"100k", "1G"}) {
    expect_trouble(run_unprivileged({"-o", out_, "--split-size", split}, [] {}), input_, "Permission denied");
  }
}

TEST_F(Limits, TooFewDescriptorsAreReported) {
  const Arguments many{"-o", out_, "--processes", "64", "--split-size", "10k", "--memory", "1G"};
  expect_trouble(run(many, [] { limit(RLIMIT_NOFILE, 50); }), "Too many open files", "ulimit -n");
}

TEST_F(Limits, ManyProcessesAndPartitionsFitTheUsualDescriptors) {
  const Arguments many{"-o", out_, "--processes", "64", "--partitions", "10k", "--split-size", "10k", "--memory", "1G"};
  const Outcome outcome = run(many, [] { limit(RLIMIT_NOFILE, 1024); });
  EXPECT_THAT(outcome.err, HasSubstr("on 64 processes"));
  EXPECT_EQ(run_millrace({"validate", out_, "--dataset", folder_ / "data", "--partitioner", "hash"}).status, 0);
  EXPECT_EQ(names_in(out_).size(), 10'001);
}

}  // namespace
}  // namespace millrace::testing
