#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>

#include "tests/generator/support.h"

namespace millrace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Compression keeps it from filling the disk before the test ends it.
constexpr const char* kEndless = "flow --rows 1000G --threads 3 --compress gz";

class Faults : public ::testing::Test {
 protected:
  Arguments command(const std::string& options) const {
    Arguments words = words_of("generate " + options);
    words.insert(words.end(), {"-o", out_});
    return millrace_command(words);
  }

  // Returns once the program has begun its hidden folder.
  std::unique_ptr<Process> start(const std::string& options) const {
    const File events(inotify_init1(IN_CLOEXEC), "inotify");
    EXPECT_GE(inotify_add_watch(events.descriptor(), temp_.path().c_str(), IN_CREATE), 0);
    auto process = std::make_unique<Process>(command(options));
    std::array<char, 4096> event;
    events.read_some(event);
    return process;
  }

  std::string rows() const { return read_file(out_ + "/part-00000.txt"); }

  TempFolder temp_;
  std::string out_ = temp_ / "out";
};

// The program with its stdout on a pipe that the test reads.
struct Piped {
  explicit Piped(const std::string& options) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    output = File(ends[0], "pipe");
    const File input(ends[1], "pipe");
    process = std::make_unique<Process>(millrace_command(words_of("generate " + options)),
                                        [&] { dup2(ends[1], STDOUT_FILENO); });
  }

  void skip(size_t bytes) const {
    std::vector<char> buffer(std::min<size_t>(bytes, 1 << 16));
    for (size_t got = 0; got < bytes;) {
      const size_t more = output.read_some(buffer);
      ASSERT_GT(more, 0U);
      got += more;
    }
  }

  File output;
  std::unique_ptr<Process> process;
};

TEST_F(Faults, AStopSignalLeavesNothing) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const auto process = start(kEndless);
    kill(process->id(), signal);
    EXPECT_EQ(process->finish().status, -signal);
    EXPECT_THAT(names_in(temp_.path()), IsEmpty());
  }
}

TEST_F(Faults, AKillLeavesNoOutputAndTheNextRunCleansUp) {
  const auto process = start(kEndless);
  kill(process->id(), SIGKILL);
  EXPECT_EQ(process->finish().status, -SIGKILL);
  EXPECT_NE(access(out_.c_str(), F_OK), 0);
  EXPECT_EQ(run_command(command("flow")).status, 0);
  EXPECT_THAT(names_in(temp_.path()), ElementsAre("out"));
  EXPECT_THAT(names_in(out_), ElementsAre("_manifest.json", "part-00000.txt"));
}

TEST_F(Faults, OfTwoRacingRunsOneWinsWhole) {
  const auto first = start("call --rows 1M --seed 1");
  const Outcome second = run_command(command("call --rows 10 --seed 2"));
  const Outcome outcome = first->finish();
  EXPECT_EQ(outcome.status + second.status, 2);
  EXPECT_THAT((outcome.status != 0 ? outcome : second).err, HasSubstr("choose another name"));
  EXPECT_TRUE(rows() == generated("call", outcome.status == 0 ? "--rows 1M --seed 1" : "--rows 10 --seed 2").text);
  EXPECT_THAT(names_in(temp_.path()), ElementsAre("out"));
}

TEST_F(Faults, OverwriteReplacesOnlyAnEarlierDatasetAndOnlyWhenDone) {
  ASSERT_EQ(run_command(command("flow --files 3 --compress zst")).status, 0);
  EXPECT_THAT(run_command(command("call")).err, HasSubstr("already exists"));
  ASSERT_EQ(run_command(command("call --overwrite")).status, 0);
  EXPECT_THAT(names_in(out_), ElementsAre("_manifest.json", "part-00000.txt"));

  const auto process = start(std::string(kEndless) + " --overwrite");
  kill(process->id(), SIGINT);
  process->finish();
  temp_.write("out/part-1.txt", "mine");
  EXPECT_THAT(run_command(command("flow --overwrite")).err, HasSubstr("holds 'part-1.txt'"));
  EXPECT_TRUE(rows() == generated("call", "").text);
}

TEST_F(Faults, OverwriteSparesPartsThatHaveNoManifest) {
  temp_.write("out/part-00000.txt", "mine");
  EXPECT_EQ(run_command(command("flow --overwrite")).status, 2);
  EXPECT_EQ(rows(), "mine");
}

TEST_F(Faults, AFileSizeLimitIsReportedAndLeavesNothing) {
  const Outcome outcome = Process(command("flow --rows 1M --threads 3"), [] {
                            const rlimit limit{1 << 20, 1 << 20};
                            setrlimit(RLIMIT_FSIZE, &limit);
                          }).finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("out/part-00000.txt: File too large"));
  EXPECT_THAT(names_in(temp_.path()), IsEmpty());
}

TEST(Stdout, AFullDiskIsReported) {
  const Outcome outcome = Process(millrace_command({"generate", "flow"}), [] {
                            dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO);
                          }).finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST(Stdout, AClosedPipeEndsQuietly) {
  Piped piped("flow --rows 1000G --threads 3");
  piped.skip(1);
  piped.output = File();
  const Outcome outcome = piped.process->finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST(Stdout, AStopSignalEndsAWriteThatIsBlocked) {
  const Piped piped("flow --rows 1000G --threads 3");
  piped.skip(1);
  kill(piped.process->id(), SIGINT);
  EXPECT_EQ(piped.process->finish().status, -SIGINT);
}

TEST(Memory, GrowsWithNeitherRowsNorKeys) {
  const auto peak_kibibytes = [](const std::string& keys, size_t bytes) {
    const Piped piped("flow-short --rows 1000G --threads 1 --skew zipf:0.5 --keys " + keys);
    piped.skip(bytes);
    const std::string status = read_file("/proc/" + std::to_string(piped.process->id()) + "/status");
    return std::stol(status.substr(status.find("VmHWM:") + 6));
  };
  EXPECT_LT(peak_kibibytes("3G", 60 << 20), peak_kibibytes("10", 4 << 20) + 4096);
}

}  // namespace
}  // namespace millrace::testing
