#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>

#include "engine/base/options.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::testing {
namespace {

using ::testing::HasSubstr;

class Spark : public ::testing::Test {
 protected:
  Outcome in_folder(const Arguments& command) const {
    return Process(command, [&] { std::ignore = chdir(folder.path().c_str()); }).finish();
  }

  Outcome alone(const std::string& words) const { return in_folder(millrace_command(split_list(words, ' '))); }

  // Spark sends all that a Python program prints to stdout.
  Outcome submit(const std::string& script, const Arguments& arguments) const {
    const char* peers = std::getenv("MILLRACE_PEERS");
    Arguments command{source_path("bench/suites/peers/spark/submit"), peers != nullptr ? peers : source_path(".peers"),
                      scratch.path(), source_path(script)};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return in_folder(command);
  }

  Outcome submit_command(const std::string& words, const std::string& with) const {
    Arguments arguments = split_list(words, ' ');
    arguments.insert(arguments.end(), {"--millrace", with});
    return submit("tools/spark/millrace_spark.py", arguments);
  }

  std::string troubled(const std::string& trouble) const {
    EXPECT_EQ(symlink(source_path("tests/spark/troubled").c_str(), (folder / trouble).c_str()), 0);
    return folder / trouble;
  }

  void expect_as_alone(const std::string& words, const std::string& output) const {
    ASSERT_EQ(alone(words + " -o " + output + ".alone").status, 0);
    const Outcome difference = in_folder({"/usr/bin/diff", "-rq", output, output + ".alone"});
    EXPECT_EQ(difference.status, 0) << difference.out << difference.err;
  }

  static std::string command(const std::string& with, const std::string& words) {
    return fmt::format("{}\t{}", with, fmt::join(split_list(words, ' '), "\t"));
  }

  TempFolder folder;
  TempFolder scratch;
  std::string program = millrace_command({}).front();
};

TEST_F(Spark, GivesTheSameResultWhenAnExecutorIsKilled) {
  alone("generate call --rows 500k -o calls");
  const Outcome outcome =
      submit_command("run call calls --partitions 3 --task-size 3M -o out", troubled("kill-executor"));
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Lost executor"));
  EXPECT_THAT(outcome.out, HasSubstr("call: 500,000 records"));
  expect_as_alone("run call calls --partitions 3", "out");
}

TEST_F(Spark, RunsEveryJobAndExplainsFailures) {
  alone("generate flow --rows 50k -o flows");
  alone("generate access --rows 50k --files 3 --compress gz -o visits");
  alone("generate flow --rows 50k --bad-lines 0.01% -o damaged");
  folder.write("hidden.txt", "13800000000\t1\t2\n");
  const std::string flow = "run flow flows --partitioner prefix --sort total";
  const Arguments commands{
      command(troubled("run-twice"), flow + " --task-size 2M -o flow"),
      command(program, "run access visits --partitions 2 --task-size 1M -o access"),
      command(program, "generate call --rows 50k --tasks 3 -o calls"),
      command(program, "run call calls -o call"),
      command(program, "run flow damaged --task-size 2M -o failed"),
      command(troubled("driver-only"), "run flow flows -o failed"),
      command(troubled("hide-input"), "run flow hidden.txt -o failed"),
  };
  const Outcome outcome = submit("tests/spark/commands.py", commands);
  for (size_t i = 0; i < commands.size(); ++i) {
    ASSERT_THAT(outcome.out, HasSubstr(fmt::format("command {} gave status {}\n", i, i < 4 ? 0 : 2))) << outcome.err;
  }
  EXPECT_THAT(names_in(folder.path()), ::testing::Contains("run-twice.happened"));
  expect_as_alone(flow, "flow");
  expect_as_alone("run access visits --partitions 2", "access");
  expect_as_alone("run call calls", "call");
  EXPECT_EQ(alone("validate call --dataset calls").status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(alone("run flow damaged").err));
  EXPECT_THAT(outcome.out, HasSubstr("millrace: cannot start " + folder / "driver-only"));
  EXPECT_THAT(outcome.out, HasSubstr("cannot see the input"));
  EXPECT_THAT(names_in(folder.path()), ::testing::Not(::testing::Contains(HasSubstr("failed"))));
}

TEST_F(Spark, SaysWhatToDoAboutAMissingProgram) {
  const Outcome outcome = submit_command("run flow data -o out", "absent");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("give that path to --millrace"));
}

}  // namespace
}  // namespace millrace::testing
