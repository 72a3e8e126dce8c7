#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <csignal>

#include "tests/bench/sweep/sweep_fixture.h"

namespace millrace::bench {
namespace {

using testing::millrace_command;
using testing::names_in;
using testing::Process;
using testing::run_millrace;

// A contender that answers twice, then leaves a process in a session of its own, and both hang. They hold a FIFO
// open, so its end is their end.
class Ending : public SweepFixture {
 protected:
  Ending() { mkfifo(fifo_.c_str(), 0600); }

  Arguments hanging_sweep() const {
    return arguments("flow-short --rows 100 --runs 4 --warmup 0 --only hangs",
                     {contender("hangs",
                                "echo >> $0/runs; if [ $(wc -l < $0/runs) = 3 ]; then exec 3> $0/fifo; "
                                "setsid sh -c 'echo >&3; exec tail -f /dev/null' & wait; fi; "
                                "{millrace} reference flow {input}")});
  }

  File wait_until_it_hangs() const {
    File fifo = File::open_to_read(fifo_);
    std::array<char, 1> byte;
    fifo.read_some(byte);
    return fifo;
  }

  static bool has_ended(const File& fifo, int milliseconds) {
    pollfd event{fifo.descriptor(), POLLIN, 0};
    return poll(&event, 1, milliseconds) == 1 && (event.revents & POLLHUP) != 0;
  }

  void expect_resume_to_finish() const {
    const Sample kept = setting("hangs").samples.at(1);
    const Outcome outcome = run_millrace(arguments("--resume"));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(setting("hangs").samples.size(), 4);
    EXPECT_EQ(setting("hangs").samples.at(1).seconds, kept.seconds);
    EXPECT_THAT(names_in(out_), ElementsAre("report.html", "report.md", "results.csv", "results.json"));
  }

  std::string fifo_ = folder_ / "fifo";
};

TEST_F(Ending, CtrlCLeavesTheSamplesAndNothingElse) {
  Process sweep(millrace_command(hanging_sweep()));
  const File fifo = wait_until_it_hangs();
  kill(sweep.id(), SIGINT);
  EXPECT_EQ(sweep.finish().status, -SIGINT);
  EXPECT_TRUE(has_ended(fifo, 0));
  EXPECT_THAT(names_in(out_), ElementsAre("results.json"));
  EXPECT_THAT(run_millrace({"report", out_}).out, HasSubstr("stopped early"));
  EXPECT_THAT(run_millrace(arguments("call --resume")).err, HasSubstr("other settings"));
  expect_resume_to_finish();
}

TEST_F(Ending, AKilledSweepTakesItsContendersAlong) {
  Process sweep(millrace_command(hanging_sweep()));
  const File fifo = wait_until_it_hangs();
  kill(sweep.id(), SIGKILL);
  sweep.finish();
  EXPECT_TRUE(has_ended(fifo, 60'000));
  expect_resume_to_finish();
}

TEST_F(Ending, ASecondSweepOfTheSameFolderIsTurnedAway) {
  Process sweep(millrace_command(hanging_sweep()));
  const File fifo = wait_until_it_hangs();
  for (const char* words : {"", "--overwrite", "--resume"}) {
    const Outcome outcome = run_millrace(on_input(words));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("another sweep is writing"));
  }
  EXPECT_EQ(setting("hangs").samples.size(), 2);
  kill(sweep.id(), SIGTERM);
  EXPECT_EQ(sweep.finish().status, -SIGTERM);
}

TEST_F(Ending, OverwriteDeletesOnlyAnEarlierSweep) {
  const Arguments quick{contender("quick", "cat $1"), "--only=quick", "--runs=1"};
  folder_.write("out/results.json", "{}");
  EXPECT_THAT(run_millrace(on_input("--overwrite", quick)).err, HasSubstr("no sweep's file"));
  ASSERT_EQ(unlink((out_ + "/results.json").c_str()), 0);

  ASSERT_EQ(run_millrace(on_input("", quick)).status, 0);
  EXPECT_THAT(run_millrace(on_input("", quick)).err, HasSubstr("already exists"));
  EXPECT_EQ(run_millrace(on_input("--overwrite", quick)).status, 0);

  const std::string earlier = read_file(out_ + "/results.json");
  folder_.write("in put.txt", "no record\nat all\n");
  EXPECT_EQ(run_millrace(on_input("--overwrite", quick)).status, 2);
  folder_.write("out/notes.txt", "mine");
  EXPECT_THAT(run_millrace(on_input("--overwrite", quick)).err, HasSubstr("'notes.txt'"));
  EXPECT_EQ(read_file(out_ + "/results.json"), earlier);
  EXPECT_EQ(names_in(out_).size(), 5);
}

}  // namespace
}  // namespace millrace::bench
