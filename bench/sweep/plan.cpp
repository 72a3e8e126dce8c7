#include "bench/sweep/plan.h"

#include <algorithm>

#include "bench/sweep/files.h"
#include "bench/words.h"
#include "engine/base/error.h"
#include "engine/input/sources.h"
#include "engine/run/settings.h"
#include "generator/generate.h"

namespace millrace::bench {
namespace {

constexpr std::array<std::string_view, 2> kLayoutOptions{"separator", "header"};
constexpr std::array<std::string_view, 11> kFieldOptions{"separator", "header", "key", "up",  "down", "caller",
                                                         "count",     "sum",    "min", "max", "list"};
constexpr std::array<std::string_view, 1> kBadLineOptions{"bad-lines"};
constexpr std::array<std::string_view, 4> kShapeOptions{"partitions", "partitioner", "sort", "top"};

Arguments joined(Arguments words, const Arguments& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// A workload on one of its inputs.
struct Subject {
  const Workload& workload;
  Axes data_axes;
  Input input = {};
  std::string job = workload.job;
  OptionList options = workload.options;
  Arguments declared_job = {};  // the one whose answer the dataset records
};

void plan_files(Subject& subject) {
  const Workload& workload = subject.workload;
  if (!workload.generate.empty()) fail("--{} is for generated data, not for an input", workload.generate.front().name);
  const std::vector<Source> sources = list_sources(workload.inputs);
  for (const Source& source : sources) {
    if (!source.is_regular) fail("{} can be read only once; save it to a file, and sweep that", source.name);
  }
  if (sources.empty()) fail("{} holds no files; give an input that has some", escape(workload.inputs.front()));
  subject.input = {"", {}, sources.size(), join_words(workload.inputs)};
  for (const std::string& path : workload.inputs)
    subject.input.words.push_back(path.starts_with('-') ? "./" + path : path);
}

void plan_dataset(Subject& subject) {
  const Workload& workload = subject.workload;
  const std::string& dataset = workload.dataset_file.empty() ? workload.dataset : workload.dataset_file;
  OptionList generate = merge(workload.generate, subject.data_axes);
  if (has(generate, "shard")) fail("a sweep generates whole datasets; leave out --shard");
  std::ranges::sort(generate, {}, &Options::Given::name);
  const Arguments words = to_words(generate);
  const generator::GenerateOptions options = generator::parse_generate_options(words);
  const generator::Manifest manifest = generator::plan_dataset(dataset, options);
  subject.input = {dataset, words, options.files, join_words(joined({"generate", workload.dataset}, words))};
  if (options.bad_line_rate > 0) subject.options = merge({{"bad-lines", "skip"}}, subject.options);
  if (!manifest.job) return;
  const Arguments& declared = manifest.job->words;
  const OptionList fields = parse_run_words({declared.begin() + 1, declared.end()}).given();
  subject.declared_job = joined({declared.front()}, to_words(fields));
  subject.options = merge(subject.job.empty() ? fields : only(fields, kLayoutOptions), subject.options);
  if (subject.job.empty()) subject.job = declared.front();
}

// Millrace is held to all that `run` promises; a command, only to what the options spell out.
Answer plan_answer(const Subject& subject, const OptionList& options, bool is_command) {
  Answer answer;
  if (!subject.workload.reference.empty()) {
    answer.source = Answer::Source::command;
    answer.words = subject.workload.reference;
    return answer;
  }
  answer.job = read_job_spec(parse_job_kind(subject.job), parse_run_words(to_words(options)));
  answer.words = joined({subject.job}, to_words(only(options, kFieldOptions)));
  answer.source = answer.words == subject.declared_job ? Answer::Source::digest : Answer::Source::reference;
  answer.words = joined(answer.words, to_words(only(options, kBadLineOptions)));
  answer.demands = Demands::all_of(answer.job.output);
  answer.demand_words = to_words(only(options, kShapeOptions));
  if (is_command) {
    answer.demand_words.emplace_back("command");
    if (!has(options, "sort")) answer.demands.sort.reset();
    if (!has(options, "partitioner")) answer.demands = {false, {}, {}, answer.demands.sort, answer.demands.top};
  }
  return answer;
}

Feed plan_feed(const Contender& contender, const Input& input) {
  const auto names = [&](std::string_view placeholder) { return mentions(contender.command, placeholder); };
  const bool names_input = contender.command.empty() || names("input") || names("inputs") || names("input_folder");
  const Feed feed = contender.feed.value_or(names_input ? Feed::path : Feed::redirect);
  if (feed == Feed::path && names("input") && input.files > 1) {
    fail("{{input}} in the command of {} is one file, but there are {}; use {{inputs}} or {{input_folder}}",
         quote(contender.name), input.files);
  }
  return feed == Feed::redirect && input.files > 1 ? Feed::pipe : feed;
}

// A command is swept over the axes that it names.
std::vector<Axes> plan_axes(const Contender& contender, const OptionList& options, const Suite& suite) {
  if (contender.command.empty()) return expand_axes(options, kRunAxes);
  const OptionList defaults{
      {"processes", suite.placeholders.at("cores").front()}, {"threads", "1"}, {"partitions", "1"}};
  std::vector<std::string_view> named;
  std::ranges::copy_if(kRunAxes, std::back_inserter(named),
                       [&](std::string_view axis) { return mentions(contender.command, axis); });
  return expand_axes(merge(defaults, options), named);
}

Trial plan_trial(const Suite& suite, const Subject& subject, const Contender& contender, const Axes& axes) {
  const bool is_command = !contender.command.empty();
  if (subject.job.empty() && (!is_command || subject.workload.reference.empty())) {
    fail("no job is named, and the data declares none; give --job, or job in the suite");
  }
  const OptionList unswept = except(merge(subject.options, contender.options), kRunAxes);
  const OptionList options = merge(unswept, axes);
  if (!is_command) read_tuning(parse_run_words(to_words(options)));  // for its refusals
  Trial trial;
  trial.input = subject.input;
  trial.contender = contender;
  trial.feed = plan_feed(contender, subject.input);
  trial.answer = plan_answer(subject, options, is_command);
  trial.runs = std::min(suite.method.runs, contender.most_runs.value_or(kMostRuns));
  trial.placeholders = suite.placeholders;
  trial.placeholders["query"] = {subject.workload.query};
  trial.placeholders["job"] = joined({subject.job}, to_words(is_command ? unswept : options));
  for (const auto& [axis, value] : axes) trial.placeholders[axis] = {value};
  trial.command =
      is_command ? contender.command : split_words("{millrace} run {job} {sources} -o {output} --stats {stats}");

  Setting& setting = trial.setting;
  setting.workload = escape(subject.workload.name);
  setting.contender = escape(contender.name);
  setting.is_millrace = contender.is_millrace;
  setting.data_axes = subject.data_axes;
  setting.axes = axes;
  setting.data.description = subject.input.description;
  // Reports are shared, and this machine's folders mean nothing to their readers.
  Placeholders shown = trial.placeholders;
  for (const char* folder : {"millrace", "suite", "peers"}) shown.erase(folder);
  shown["sources"] = {trial.feed == Feed::path ? "{inputs}" : "-"};
  setting.command = fill(trial.command, shown);
  return trial;
}

void plan_workload(const Suite& suite, const Workload& workload, std::vector<Trial>& trials) {
  for (const Axes& data_axes : expand_axes(workload.generate, kDataAxes)) {
    Subject subject{workload, data_axes};
    (workload.dataset.empty() ? plan_files : plan_dataset)(subject);
    for (const Contender& contender : workload.contenders) {
      if (std::ranges::count(workload.contenders, contender.name, &Contender::name) > 1) {
        fail("two contenders are named {}; rename one", quote(contender.name));
      }
      for (const Axes& axes : plan_axes(contender, merge(subject.options, contender.options), suite)) {
        trials.push_back(plan_trial(suite, subject, contender, axes));
      }
    }
  }
}

}  // namespace

std::vector<Trial> make_plan(const Suite& suite) {
  std::vector<Trial> trials;
  for (const Workload& workload : suite.workloads) {
    try {
      plan_workload(suite, workload, trials);
    } catch (const Error& error) {
      fail("{}{}", workload.place, error.what());
    }
  }
  return trials;
}

}  // namespace millrace::bench
