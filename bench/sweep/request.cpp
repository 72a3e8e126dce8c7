#include "bench/sweep/request.h"

#include <algorithm>

#include "bench/sweep/files.h"
#include "bench/sweep/host.h"
#include "bench/words.h"
#include "engine/base/error.h"
#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

constexpr const char* kUsage =
    "millrace sweep DATASET [OPTION]... -o DIR\n"
    "       millrace sweep JOB --input INPUT... [OPTION]... -o DIR\n"
    "       millrace sweep --suite SUITE [OPTION]... -o DIR\n\n"
    "Times every setting, checks every answer, and writes a report. --processes, --threads, --partitions, --combiner,\n"
    "--split-size, --rows, --keys and --skew take lists, and each combination of their values is a setting.";

constexpr const char* kExamples =
    "  millrace sweep flow -o scaling\n"
    "  millrace sweep access --rows 10M --processes 1,2,4 --skew uniform,zipf:1.2 -o grid\n"
    "  millrace sweep flow --input my.log --command 'mine=python3 job.py {input} {output}' -o mine\n"
    "  millrace sweep flow --command 'old=old/millrace run flow {input} -o {output}' --baseline old -o gate\n"
    "  millrace sweep --suite peers --only flow,access --skip hadoop,awk --runs 3 -o peers\n";

constexpr std::array<std::string_view, 7> kDataOptions{"rows", "size", "keys", "skew", "seed", "files", "compress"};
constexpr std::array<std::string_view, 18> kOwnOptions{
    "output", "overwrite", "resume", "dry-run", "suite",   "only",  "skip",    "peers",    "input",
    "job",    "command",   "runs",   "warmup",  "two-run", "cache", "timeout", "baseline", "threshold"};

Contender parse_command(const std::string& text) {
  const size_t equals = text.find('=');
  Contender contender{text.substr(0, equals)};
  if (equals != std::string::npos) contender.command = split_words(text.substr(equals + 1));
  if (contender.name.empty() || contender.command.empty()) {
    fail("--command takes NAME=COMMAND, as in 'mine=python3 job.py {{input}} {{output}}', not {}", quote(text));
  }
  contender.is_millrace = false;
  return contender;
}

// With no axis and no command given, the grid shows how the job scales on this machine.
Workload spelled_out_workload(const Options& options, const Placeholders& placeholders) {
  if (options.operands().size() != 1) {
    fail("sweep takes one dataset, or a job and --input, or --suite; --help shows examples");
  }
  const std::string& subject = options.operands().front();
  Workload workload;
  workload.name = workload.query = file_name(subject);
  workload.inputs = options.list("input");
  (workload.inputs.empty() ? workload.dataset : workload.job) = subject;
  workload.contenders.push_back({"millrace"});
  if (workload.inputs.empty()) workload.generate = {{"rows", options.has("command") ? "1M" : "4M"}};
  const auto is_list = [](const Options::Given& axis) { return axis.value.find(',') != std::string::npos; };
  if (only(options.given(), kRunAxes).empty() && std::ranges::none_of(only(options.given(), kDataAxes), is_list) &&
      !options.has("command")) {
    workload.options = {{"processes", placeholders.at("core_steps").front()}, {"threads", "1,2"}};
    if (!options.has("partitioner")) workload.options.push_back({"partitions", "1,6,16"});
  }
  return workload;
}

void lay_over(Workload& workload, const Options& options) {
  OptionList generate = only(options.given(), kDataOptions);
  OptionList run = except(except(options.given(), kDataOptions), kOwnOptions);
  // --bad-lines is a policy for run, and a rate for generate.
  const std::string bad_lines = options.text("bad-lines").value_or("fail");
  const bool is_rate = bad_lines != "fail" && bad_lines != "skip";
  if (is_rate) generate.push_back({"bad-lines", bad_lines});
  std::erase_if(run,
                [&](const auto& option) { return option.name == "quiet" || (is_rate && option.name == "bad-lines"); });
  if (options.has("rows") || options.has("size")) {
    workload.generate = except(workload.generate, std::array<std::string_view, 2>{"rows", "size"});
  }
  workload.generate = merge(workload.generate, generate);
  workload.options = merge(workload.options, run);
  workload.job = options.text("job").value_or(workload.job);
  for (const std::string& text : options.list("command")) workload.contenders.push_back(parse_command(text));
}

double parse_timeout(const std::string& text) {
  const double seconds = parse_real(text.ends_with('s') ? text.substr(0, text.size() - 1) : text, "--timeout");
  if (seconds <= 0) fail("--timeout takes seconds above 0, not {}", quote(text));
  return seconds;
}

void lay_over(Method& method, const Options& options) {
  method.runs = options.count("runs", 1, kMostRuns).value_or(method.runs);
  method.warmups = options.count("warmup", 0, kMostRuns).value_or(method.warmups);
  method.two_run |= options.has("two-run");
  if (const auto cache = options.choice("cache", {"warm", "cold"})) method.cold_cache = *cache == 1;
  if (const auto timeout = options.text("timeout")) method.timeout_seconds = parse_timeout(*timeout);
  if (const auto threshold = options.text("threshold")) method.threshold = parse_threshold(*threshold);
  method.baseline = options.text("baseline").value_or(method.baseline);
}

bool has_contender(const Suite& suite, const std::string& name) {
  return std::ranges::any_of(suite.workloads, [&](const Workload& workload) {
    return std::ranges::count(workload.contenders, name, &Contender::name) > 0;
  });
}

// The workloads and the contenders that an option names.
struct Picked {
  Arguments workloads;
  Arguments contenders;
};

Picked read_picked(const Suite& suite, const Options& options, std::string_view option) {
  Picked picked;
  for (const std::string& list : options.list(option)) {
    for (const std::string& name : split_list(list)) {
      const bool is_workload = std::ranges::count(suite.workloads, name, &Workload::name) > 0;
      if (!is_workload && !has_contender(suite, name)) {
        fail("--{}: no workload or contender is named {}; --dry-run lists them", option, quote(name));
      }
      (is_workload ? picked.workloads : picked.contenders).push_back(name);
    }
  }
  return picked;
}

void pick(Suite& suite, const Options& options) {
  const Picked kept = read_picked(suite, options, "only");
  const Picked skipped = read_picked(suite, options, "skip");
  const auto is_out = [](const std::string& name, const Arguments& only, const Arguments& skip) {
    return std::ranges::count(skip, name) > 0 || (!only.empty() && std::ranges::count(only, name) == 0);
  };
  for (Workload& workload : suite.workloads) {
    std::erase_if(workload.contenders,
                  [&](const Contender& each) { return is_out(each.name, kept.contenders, skipped.contenders); });
  }
  std::erase_if(suite.workloads, [&](const Workload& each) {
    return each.contenders.empty() || is_out(each.name, kept.workloads, skipped.workloads);
  });
  if (suite.workloads.empty()) fail("--only and --skip leave nothing to time; name more, or skip less");
}

}  // namespace

Options parse_sweep_options(const Arguments& arguments) {
  Options options(kUsage, kExamples);
  options.add_value("output,o", "DIR", "where the results and the report go")
      .add_flag("overwrite", "replace an earlier sweep in DIR")
      .add_flag("resume", "go on with the sweep in DIR; its arguments may be left out")
      .add_flag("dry-run", "list the settings and their commands, and run nothing")
      .add_value("suite", "SUITE", "a TOML file, or a shipped suite such as peers, scaling, partitions, skew or keys")
      .add_list("only", "NAME,...", "just these workloads or contenders")
      .add_list("skip", "NAME,...", "not these workloads or contenders")
      .add_value("peers", "DIR", "where the peers are installed (default: $MILLRACE_PEERS, or .peers)")
      .add_list("input", "INPUT...", "your own files, in place of a dataset", true)
      .add_value("job", "JOB", "another job than the dataset's own")
      .add_list("command", "NAME=COMMAND", "a contender; {input}, {output}, {processes} and more are filled in")
      .add_value("runs", "N", "timed rounds (default 10)")
      .add_value("warmup", "N", "untimed rounds before them (default 1)")
      .add_flag("two-run", "run twice in each turn: the second counts, and the first is shown beside it")
      .add_value("cache", "warm|cold", "cold evicts the input from the page cache before each run")
      .add_value("timeout", "SECONDS", "give up on a setting if one run takes longer")
      .add_value("baseline", "NAME", "exit 1 if another contender is slower than this one")
      .add_value("threshold", "SHARE", "the slowdown that --baseline allows (default 5%)")
      .add_value("rows", "N,...", "rows to generate (default 4M; 1M with --command)")
      .add_value("size", "SIZE", "in place of --rows")
      .add_value("keys", "N,...", "distinct keys")
      .add_value("skew", "SKEW,...", "uniform, zipf:S or hot:KEYS:SHARE")
      .add_value("seed", "N", "as for generate, like --bad-lines with a rate")
      .add_value("files", "N", "split the dataset over N files")
      .add_value("compress", "gz|zst", "compress the dataset");
  add_job_options(options);
  options.parse(arguments);
  return options;
}

Suite read_request(const Options& options) {
  Suite suite;
  suite.placeholders = host_placeholders();
  suite.placeholders["peers"] = {resolve_path(options.text("peers").value_or(default_peers_folder()))};
  if (const auto name = options.text("suite")) {
    if (!options.operands().empty() || options.has("input")) fail("a suite has its own data; give --suite alone");
    suite = load_suite(*name, suite.placeholders);
  } else {
    suite.workloads = {spelled_out_workload(options, suite.placeholders)};
    suite.title = "Sweep of " + suite.workloads.front().name;
  }
  for (Workload& workload : suite.workloads) lay_over(workload, options);
  lay_over(suite.method, options);
  pick(suite, options);
  if (!suite.method.baseline.empty() && !has_contender(suite, suite.method.baseline)) {
    fail("--baseline: no contender is named {}; --dry-run lists them", quote(suite.method.baseline));
  }
  return suite;
}

}  // namespace millrace::bench
