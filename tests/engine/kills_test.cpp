// Workers that die: at chosen moments, and at random ones.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

class Kills : public ::testing::Test {
 protected:
  TempFolder folder_;
  const std::string out_ = folder_ / "out";
  const std::string stats_ = folder_ / "stats.json";
  const std::string text_ = numbered_words(20'000) + "trap trap\n" + numbered_words(10'000);
  const std::string input_ = folder_.write("input", text_);
  const Arguments tuning_{"--processes", "2", "--split-size", "20k", "--stats", stats_};
};

TEST_F(Kills, ThreeDeathsInAnyStepChangeNothing) {
  const std::string archive = folder_.write("input.gz", run_command({"gzip"}, text_).out);
  const Arguments job = tuning_ + Arguments{"--partitions", "3"};
  const Outcome undisturbed = run_command(trial_job("none") + job + Arguments{input_});
  ASSERT_EQ(undisturbed.status, 0) << undisturbed.err;
  const std::string counters = counters_in(stats_);
  for (const char* step : {"map", "combine", "reduce", "partition"}) {
    for (const Arguments& input : {Arguments{input_}, {input_, "--threads", "2"}, {archive}, {"-"}}) {
      SCOPED_TRACE(step + ::testing::PrintToString(input));
      TrappedJob trapped(step, job + input, [&] { redirect(STDIN_FILENO, input_, O_RDONLY); });
      for (int death = 0; death < 3; ++death) kill(trapped.await(), SIGKILL);
      expect_same_text(trapped.finish().out, undisturbed.out);
      EXPECT_EQ(counters_in(stats_), counters);
      EXPECT_EQ(statistic(stats_, "replaced_workers"), 3);
    }
  }
}

TEST_F(Kills, OnlyLostWorkIsDoneAgain) {
  TrappedJob job("reduce", tuning_ + Arguments{input_});
  kill(job.await(), SIGKILL);
  job.await();
  std::filesystem::remove(input_);
  expect_same_text(job.finish().out, counted_words(text_));
  EXPECT_EQ(statistic(stats_, "retries"), 1);
}

TEST_F(Kills, TheFourthDeathEndsTheJobAndNamesTaskAndSignal) {
  for (const auto& [step, signal, name] : {std::tuple{"map", SIGKILL, "SIGKILL"}, {"reduce", SIGUSR1, "SIGUSR1"}}) {
    TrappedJob job(step, tuning_ + Arguments{input_, "-o", out_});
    for (int death = 0; death < 4; ++death) kill(job.await(), signal);
    job.await_end();
    const Outcome outcome = job.finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex(fmt::format("task [0-9]+.* failed 4 times.*{}", name)));
    EXPECT_THAT(names_in(folder_.path()), ElementsAre("input"));
  }
}

TEST_F(Kills, AnErrorInWorkDoneAgainEndsTheJob) {
  // The first file's counts are reported, but its pairs are still in the worker when it dies.
  const std::string first = folder_.write("first", numbered_words(2000));
  TrappedJob job("map", {first, folder_.write("second", "trap\n"), "--processes", "1", "--split-size", "30k"});
  const pid_t worker = job.await();
  std::filesystem::remove(first);
  kill(worker, SIGKILL);
  const Outcome outcome = job.finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(first));
}

TEST_F(Kills, ADeathWhileStdoutIsWrittenRepeatsNoLine) {
  const std::string pipe = folder_ / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  Process job(trial_job("none") + tuning_ + Arguments{input_}, [&] { redirect(STDOUT_FILENO, pipe, O_WRONLY); });
  const File reader = File::open_to_read(pipe);
  std::string found(1, '\0');
  reader.read_some(found);
  EXPECT_EQ(kill_workers(job.id()), 2);
  std::array<char, 4096> buffer{};
  while (const size_t got = reader.read_some(buffer)) found.append(buffer.data(), got);
  EXPECT_EQ(job.finish().status, 0);
  expect_same_text(found, counted_words(text_));
  EXPECT_EQ(statistic(stats_, "replaced_workers"), 2);
}

TEST_F(Kills, TwoHundredAtRandomMomentsChangeNothing) {
  Dice dice(5);
  uint64_t deaths = 0;
  for (int round = 0; deaths < 200 || round < 12; ++round) {
    ASSERT_LT(round, 200) << "the kills keep missing";
    const std::string name = Arguments{"flow", "access", "call"}[round % 3];
    const Arguments packing = round % 4 == 1 ? Arguments{"--compress", "gz"} : Arguments{};
    const std::string file =
        generate(folder_ / std::to_string(round),
                 Arguments{name, "--rows", "40k", "--keys", "50k", "--bad-lines", "0.001"} + packing);
    const bool to_folder = dice.below(2) == 0;
    const Arguments command = millrace_command(
        Arguments{"run", name, round % 4 == 2 ? "-" : file, "--bad-lines", "skip", "--partitions", "3", "--stats",
                  stats_, "--processes", "2", "--threads", dice.pick({"1", "2"}), "--split-size", "100k"} +
        dice.pick<Arguments>({{}, {}, {"--top", "5000"}}) + (to_folder ? Arguments{"-o", out_} : Arguments{}));
    SCOPED_TRACE(::testing::PrintToString(command));
    // A task may lose its worker three times, so that is the most for one run.
    const auto run = [&](int kills, double seconds) {
      std::filesystem::remove_all(out_);
      Process job(command, [&] {
        redirect(STDIN_FILENO, file, O_RDONLY);
        // The leak check starts a child at exit, and would wait for ever if that were killed as a worker.
        if (kills > 0) setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
      });
      for (; kills > 0 && !ends_within(job, seconds * static_cast<double>(dice.below(100)) / 150); --kills) {
        kill_workers(job.id());
      }
      const Outcome outcome = job.finish();
      if (outcome.status != 0) throw Error(outcome.err);
      deaths += statistic(stats_, "replaced_workers");
      return counters_in(stats_) + (to_folder ? folder_text(out_) : outcome.out);
    };
    const Stopwatch watch;
    const std::string undisturbed = run(0, 0);
    const double seconds = watch.seconds();
    for (int repeat = 0; repeat < 4; ++repeat) expect_same_text(run(3, seconds), undisturbed);
  }
}

}  // namespace
}  // namespace millrace::testing
