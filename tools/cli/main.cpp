#include <fmt/core.h>

#include <array>
#include <string_view>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {
namespace {

struct Command {
  std::string_view name;
  std::string_view operands;
  std::string_view purpose;
  int (*function)(const Arguments&);
};

constexpr std::array kCommands{
    Command{"generate", "DATASET -o DIR", "make test data, and record its right answer", generate},
    Command{"run", "JOB INPUT... [-o DIR]", "run a MapReduce job", run},
    Command{"reference", "JOB INPUT...", "run the same job in plain, slow code", reference},
    Command{"validate", "OUTPUT...", "check an output, whoever wrote it", validate},
    Command{"sweep", "DATASET -o DIR", "time a grid of settings or contenders", sweep},
    Command{"report", "DIR", "draw a sweep's results again", report},
    Command{"compare", "OLD NEW", "tell whether it got slower", compare},
    Command{"stage", "STEP", "one step of a job on Spark, for millrace_spark.py", stage},
};

std::string overview() {
  std::string text =
      "Millrace generates test data for MapReduce jobs, runs them, and checks and times the answers.\n\n";
  for (const Command& command : kCommands) {
    text +=
        fmt::format("  millrace {:<33} {}\n", fmt::format("{} {}", command.name, command.operands), command.purpose);
  }
  return text +
         "\nExample:\n"
         "  millrace generate flow --rows 1M -o data\n"
         "  millrace run flow data -o out\n"
         "  millrace validate out --dataset data\n"
         "\n'millrace COMMAND --help' lists a command's options.\n";
}

int dispatch(const Arguments& arguments) {
  if (arguments.empty()) fail("no command given; 'millrace --help' lists them");
  const std::string& name = arguments.front();
  if (name == "--help" || name == "-h" || name == "help" || name == "--version") {
    print(name == "--version" ? "millrace " MILLRACE_VERSION "\n" : overview());
    return 0;
  }
  for (const Command& command : kCommands) {
    if (command.name == name) return command.function({arguments.begin() + 1, arguments.end()});
  }
  fail("there is no command {}; 'millrace --help' lists them", quote(name));
}

}  // namespace
}  // namespace millrace::cli

int main(int argc, char** argv) { return millrace::run_program(argc, argv, millrace::cli::dispatch); }
