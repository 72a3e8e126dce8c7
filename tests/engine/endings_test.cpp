// Jobs that are stopped, killed or raced, and inputs that change under them.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "engine/base/error.h"
#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

class Endings : public ::testing::Test {
 protected:
  std::string result() const { return read_file(out_ + "/part-r-00000"); }

  // Starts a job whose stdout is a pipe, and returns the other end once there is something to read.
  File start_printing(std::optional<Process>& job) const {
    const std::string pipe = folder_ / "pipe";
    mkfifo(pipe.c_str(), 0600);
    job.emplace(trial_job("none") + Arguments{input_}, [&] { redirect(STDOUT_FILENO, pipe, O_WRONLY); });
    File reader = File::open_to_read(pipe);
    char first = 0;
    EXPECT_EQ(reader.read_some({&first, 1}), 1);
    return reader;
  }

  TempFolder folder_;
  const std::string out_ = folder_ / "out";
  const std::string text_ = "trap\n" + numbered_words(30'000);
  const std::string input_ = folder_.write("input", text_);
  const Arguments job_{input_, "-o", out_, "--scratch", folder_.path(), "--processes", "2"};
};

TEST_F(Endings, AStopSignalLeavesNoProcessAndNoFile) {
  for (const char* step : {"map", "reduce"}) {
    for (const auto& [signal, to_group] :
         {std::pair{SIGINT, true}, {SIGTERM, false}, {SIGTERM, true}, {SIGHUP, true}}) {
      TrappedJob job(step, job_, [] {
        setpgid(0, 0);
        std::signal(SIGHUP, SIG_DFL);
      });
      job.await();
      kill(to_group ? -job.process().id() : job.process().id(), signal);
      job.await_end();
      const Outcome outcome = job.finish();
      EXPECT_EQ(outcome.status, -signal);
      EXPECT_EQ(outcome.err, "");
      EXPECT_THAT(names_in(folder_.path()), ElementsAre("input"));
    }
  }
}

TEST_F(Endings, AStopSignalEndsAWaitForStdin) {
  TrappedJob job("map", {"-", "-o", out_, "--split-size", "4k"});
  job.process().send(text_.substr(0, 60'000));
  job.await();
  kill(job.process().id(), SIGINT);
  job.await_end();
  EXPECT_EQ(job.finish().status, -SIGINT);
  EXPECT_THAT(names_in(folder_.path()), ElementsAre("input"));
}

TEST_F(Endings, AStopSignalEndsABlockedWrite) {
  std::optional<Process> job;
  const File reader = start_printing(job);
  kill(job->id(), SIGTERM);
  EXPECT_EQ(job->finish().status, -SIGTERM);
}

TEST_F(Endings, AClosedPipeEndsQuietly) {
  std::optional<Process> job;
  start_printing(job);
  const Outcome outcome = job->finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Endings, AKilledCoordinatorTakesItsWorkersAndTheNextRunCleansUp) {
  TrappedJob job("reduce", job_);
  job.await();
  kill(job.process().id(), SIGKILL);
  job.await_end();
  EXPECT_FALSE(std::filesystem::exists(out_));
  // The last process to die may let go of the trap a moment before it lets go of the staged folder.
  ASSERT_EQ(flock(File::open_to_read(folder_ / names_in(folder_.path()).front()).descriptor(), LOCK_EX), 0);
  EXPECT_EQ(run_command(trial_job("none") + job_).status, 0);
  expect_same_text(result(), counted_words(text_));
  EXPECT_THAT(names_in(folder_.path()), ElementsAre("input", "out"));
}

TEST_F(Endings, OfTwoRacingRunsOneWinsWhole) {
  for (const Arguments& overwrite : {Arguments{}, {"--overwrite"}}) {
    TrappedJob slow("reduce", job_ + overwrite);
    slow.await();
    EXPECT_EQ(run_command(trial_job("none") + Arguments{"-", "-o", out_} + overwrite, "quick\n").status, 0);
    const Outcome loser = slow.finish();
    EXPECT_EQ(loser.status, 2);
    EXPECT_THAT(loser.err, HasSubstr("another run wrote"));
    EXPECT_EQ(result(), "quick\t1\n");
    EXPECT_THAT(names_in(folder_.path()), ElementsAre("input", "out"));
  }
}

TEST_F(Endings, OverwriteKeepsTheOldResultUntilTheNewIsWhole) {
  folder_.write("out/part-r-00000", "old\t1\n");
  TrappedJob job("reduce", job_ + Arguments{"--overwrite"});
  job.await();
  kill(job.process().id(), SIGTERM);
  job.finish();
  EXPECT_EQ(result(), "old\t1\n");
}

TEST_F(Endings, OverwriteNeverReplacesAnInputHoweverItIsNamed) {
  const std::string old = folder_.write("all/out/part-r-00000", "137\t1\t2\t3\n");
  std::filesystem::create_directory(folder_ / "links");
  std::filesystem::create_symlink(old, folder_ / "links/link");
  for (const char* command : {"run", "reference"}) {
    for (const std::string& input : {old, folder_ / "all/out", folder_ / "all", folder_ / "links", std::string("-")}) {
      const Outcome outcome =
          Process(millrace_command({command, "flow", input, "-o", folder_ / "all/out", "--overwrite"}), [&] {
            redirect(STDIN_FILENO, old, O_RDONLY);
          }).finish();
      EXPECT_THAT(outcome.err, HasSubstr("holds the input")) << command << " " << input;
    }
  }
}

TEST_F(Endings, AnInputCutShortWhileMappedIsReported) {
  // Whole pages that are gone fault. The rest of the last page reads as zeros, which must not pass for a bad line.
  for (const size_t size : {size_t{0}, size_t{100'000}, text_.size() - 20}) {
    folder_.write("input", text_);
    TrappedJob job("map", {input_, "-o", out_, "--processes", "1", "--split-size", "200k"});
    job.await();
    std::filesystem::resize_file(input_, size);
    const Outcome outcome = job.finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(input_ + " was truncated"));
    EXPECT_THAT(names_in(folder_.path()), ElementsAre("input"));
  }
}

TEST_F(Endings, AGrowingLogIsReadAsFarAsItReachedAtTheStart) {
  const std::string small = folder_.write("small", "early\n");
  TrappedJob job("map", {input_, small, "--processes", "1", "--split-size", "20k"});
  job.await();
  for (const std::string& log : {input_, small}) File::open(log, O_WRONLY | O_APPEND).write("late\n");
  expect_same_text(job.finish().out, counted_words(text_ + "early\n"));
}

TEST_F(Endings, ScratchFilesArePrivateAndHaveNoName) {
  TrappedJob job("map", job_);
  size_t scratch_files = 0;
  for (const auto& link : std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", job.await()))) {
    if (std::filesystem::read_symlink(link).string().find("/.millrace-") == std::string::npos) continue;
    struct stat status{};
    ASSERT_EQ(stat(link.path().c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 0777, 0600);
    EXPECT_EQ(status.st_nlink, 0);
    ++scratch_files;
  }
  EXPECT_GT(scratch_files, 0);
  EXPECT_EQ(job.finish().status, 0);
}

}  // namespace
}  // namespace millrace::testing
