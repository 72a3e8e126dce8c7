#include "bench/sweep/sweep.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "bench/report/report.h"
#include "bench/sweep/files.h"
#include "bench/sweep/host.h"
#include "bench/sweep/request.h"
#include "bench/sweep/rounds.h"
#include "bench/words.h"
#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/quantity.h"
#include "engine/base/stop.h"

namespace millrace::bench {
namespace {

// Of all that a sample depends on. The number of rounds is no part of it, so --resume can add some.
std::string plan_checksum(const std::vector<Trial>& trials, const Method& method) {
  std::string text = fmt::format("{} {} {}", own_version(), method.two_run, method.cold_cache);
  for (const Trial& trial : trials) {
    const Setting& setting = trial.setting;
    text += join_words({setting.workload, setting.contender, setting.data.description, join_words(setting.command),
                        join_words(trial.answer.words), std::to_string(static_cast<int>(trial.feed))});
  }
  return checksum_text(text);
}

Results blank_results(const Arguments& arguments, const Suite& suite, const std::vector<Trial>& trials) {
  Results results;
  results.title = suite.title;
  results.started = fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(std::time(nullptr)));
  results.arguments = arguments;
  results.plan_checksum = plan_checksum(trials, suite.method);
  results.two_run = suite.method.two_run;
  results.cold_cache = suite.method.cold_cache;
  results.baseline = escape(suite.method.baseline);
  results.threshold = suite.method.threshold;
  results.machine = describe_host();
  results.versions["Millrace"] = own_version();
  for (const Trial& trial : trials) results.settings.push_back(trial.setting);
  return results;
}

void take_over(Results& results, Results earlier, const std::string& folder) {
  if (earlier.plan_checksum != results.plan_checksum || earlier.settings.size() != results.settings.size() ||
      earlier.machine.cpu != results.machine.cpu || earlier.machine.cores != results.machine.cores) {
    fail("{} holds a sweep of other settings, another build or another machine; start again with --overwrite",
         escape(folder));
  }
  results.started = earlier.started;
  results.versions = std::move(earlier.versions);
  results.probe_seconds = std::move(earlier.probe_seconds);
  results.settings = std::move(earlier.settings);
}

void print_plan(const Results& results, const std::vector<Trial>& trials) {
  Table table{
      counted(trials.size(), "setting"), {{"workload"}, {"contender"}, {"runs", true}, {"data"}, {"command"}}, {}};
  for (size_t i = 0; i < trials.size(); ++i) {
    const Setting& setting = results.settings[i];
    table.rows.push_back({setting.workload, setting.contender, std::to_string(trials[i].runs), setting.data.description,
                          join_words(setting.command)});
  }
  Document document;
  document.tables = {table};
  print_document(document);
}

bool has_passed(const Results& results) {
  const auto is_fine = [](const Setting& each) { return each.status == Status::ok || each.status == Status::missing; };
  if (!std::ranges::all_of(results.settings, is_fine)) return false;
  if (results.baseline.empty()) return true;
  const std::vector<Group> groups = analyse(results);
  const std::vector<Comparison> pairs = compare_with_baseline(results, groups);
  if (pairs.empty())
    fail("nothing was timed beside the baseline {}; it and another contender must run", results.baseline);
  return std::ranges::none_of(pairs, &Comparison::is_regression);
}

bool sweep(const Arguments& arguments, const Options& options, const std::string& path, bool resume) {
  const Suite suite = read_request(options);
  const std::vector<Trial> trials = make_plan(suite);
  Results results = blank_results(arguments, suite, trials);
  if (options.has("dry-run")) {
    print_plan(results, trials);
    return true;
  }
  if (path.empty()) fail("sweep needs a folder for its results; give -o DIR");
  Arguments inputs;
  for (const Workload& workload : suite.workloads)
    inputs.insert(inputs.end(), workload.inputs.begin(), workload.inputs.end());
  const ResultsFolder folder(path, resume || options.has("overwrite"), inputs);
  if (resume && folder.has_results()) take_over(results, load_results(path), path);
  try {
    run_rounds(trials, suite.method, folder, results);
  } catch (const Stopped&) {
    if (folder.has_results()) note("Stopped. To go on: millrace sweep --resume -o {}", escape(join_words({path})));
    throw;
  }
  results.finished = true;
  folder.save(results);
  publish_report(results, path);
  return has_passed(results);
}

}  // namespace

bool run_sweep(const Arguments& arguments) {
  const Options options = parse_sweep_options(arguments);
  const std::string path = options.text("output").value_or("");
  const bool resume = options.has("resume");
  if (resume && options.has("overwrite"))
    fail("--resume keeps the earlier samples and --overwrite drops them; give one");
  if (!resume || path.empty() || !options.operands().empty() || options.has("suite")) {
    return sweep(arguments, options, path, resume);
  }
  if (!except(options.given(), std::array<std::string_view, 3>{"resume", "output", "quiet"}).empty()) {
    fail("to change an option with --resume, give the sweep's other arguments again too");
  }
  const Arguments earlier = load_results(path).arguments;
  return sweep(earlier, parse_sweep_options(earlier), path, true);
}

}  // namespace millrace::bench
