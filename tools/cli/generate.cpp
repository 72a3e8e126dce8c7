#include "generator/generate.h"

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "tools/cli/commands.h"

namespace millrace::cli {

int generate(const Arguments& arguments) {
  Options options(
      "millrace generate DATASET [-o DIR] [options]\n\n"
      "Makes test data and records its right answer. DATASET is flow, flow-short, access, apache, call,\n"
      "or a TOML file that describes your own columns.",
      "  millrace generate flow --rows 5\n"
      "  millrace generate flow --rows 10M --keys 100k -o data\n"
      "  millrace generate access --size 1GB --skew zipf:1.1 --files 8 --compress zst -o logs\n"
      "  millrace generate call --rows 1G --shard 3/20 -o calls-3\n"
      "  millrace generate flow --print-spec > mine.toml\n"
      "  millrace generate mine.toml --rows 1M --bad-lines 0.1% -o mine\n");
  options.add_value("output,o", "DIR", "write part files and _manifest.json here (default: rows to stdout)")
      .add_flag("overwrite", "replace DIR if it holds an earlier dataset");
  generator::add_generate_options(options);
  options.add_value("threads", "T", "default: one for each core; the data is the same for any number")
      .add_flag("print-spec", "print the dataset's TOML description, to start your own from");
  options.parse(arguments);
  if (options.operands().size() != 1) fail("generate takes one dataset, as in: millrace generate flow -o data");
  const std::string& dataset = options.operands().front();
  if (options.has("print-spec")) {
    if (options.has("output")) fail("--print-spec writes to stdout; use '> FILE' in place of -o");
    print(generator::read_description(dataset));
    return 0;
  }
  generator::GenerateOptions wanted = generator::read_generate_options(options);
  wanted.threads = options.count("threads", 1, 1024).value_or(0);
  wanted.folder = options.text("output");
  wanted.overwrite = options.has("overwrite");
  const Stopwatch watch;
  const generator::Manifest manifest = generator::generate(dataset, wanted);
  print_note(generator::summarize(manifest, watch.seconds()));
  return 0;
}

}  // namespace millrace::cli
