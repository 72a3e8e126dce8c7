#include "bench/sweep/rounds.h"

#include <algorithm>
#include <random>
#include <utility>

#include "bench/sweep/files.h"
#include "bench/sweep/host.h"
#include "bench/sweep/staged_input.h"
#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/quantity.h"

namespace millrace::bench {
namespace {

// No time is taken from a warm-up, so its memory can be watched closely enough to catch a short peak.
constexpr double kWarmupSamplingShare = 0.2;

// A setting, and how to run it.
struct Entry {
  const Trial* trial;
  Setting* setting;

  size_t samples_left() const {
    if (setting->status != Status::pending && setting->status != Status::ok) return 0;
    return trial->runs - std::min<size_t>(trial->runs, setting->samples.size());
  }

  void give_up(Status status, std::string cause) const {
    setting->status = status;
    setting->cause = std::move(cause);
    setting->samples.clear();
    setting->peak_bytes = 0;
    setting->records_per_partition.clear();
  }
};

class Rounds {
 public:
  Rounds(const Method& method, const ResultsFolder& folder, Results& results)
      : method_(method), folder_(folder), results_(results) {}

  void run(std::vector<Entry> entries) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.samples_left() == 0 || !is_installed(entry); });
    while (!entries.empty()) {
      const auto others = std::ranges::find_if(
          entries, [&](const Entry& entry) { return entry.setting->workload != entries.front().setting->workload; });
      run_workload({entries.begin(), others});
      entries.erase(entries.begin(), others);
      std::erase_if(inputs_, [&](const auto& input) {
        return std::ranges::none_of(entries,
                                    [&](const Entry& entry) { return entry.trial->input.description == input.first; });
      });
    }
  }

 private:
  bool is_installed(const Entry& entry) {
    const Trial& trial = *entry.trial;
    for (const std::string& path : fill(trial.contender.needs, trial.placeholders)) {
      if (exists(path)) continue;
      entry.give_up(Status::missing, escape(path) + " is not installed");
      return false;
    }
    if (!trial.contender.version.empty() && !results_.versions.contains(entry.setting->contender)) {
      Launch launch;
      launch.command = fill(trial.contender.version, trial.placeholders);
      launch.stdout_path = folder_.work() + "/version";
      launch.timeout_seconds = 60;
      run_timed(launch);
      results_.versions[entry.setting->contender] =
          split_list(read_file(launch.stdout_path), '\n').front().substr(0, 200);
    }
    return true;
  }

  void stage(const Entry& entry) {
    const Input& input = entry.trial->input;
    const std::string folder = fmt::format("{}/{:.8}", folder_.work(), checksum_text(input.description));
    StagedInput& staged = inputs_.try_emplace(input.description, input, folder).first->second;
    DataFacts& facts = entry.setting->data;
    if (facts.checksum.empty()) facts = staged.facts();
    if (facts.checksum != staged.facts().checksum) staged.check_unchanged(facts.checksum);
    staged.learn_answer(*entry.trial);
    if (method_.cold_cache) staged.evict_all();  // to learn that it cannot be done before anything is saved
  }

  void run_workload(std::vector<Entry> entries) {
    const std::string& name = entries.front().setting->workload;
    note("{}: {}", name, counted(entries.size(), "setting"));
    uint64_t turns = 0;
    for (const Entry& entry : entries) {
      stage(entry);
      turns += method_.warmups + entry.samples_left();
    }
    folder_.save(results_);
    Progress progress(name, turns, "turns");
    uint64_t done = 0;
    for (int round = -static_cast<int>(method_.warmups); !entries.empty(); ++round) {
      std::ranges::shuffle(entries, random_);
      bool has_probed = round < 0;
      for (const Entry& entry : entries) {
        if (round >= 0 && entry.setting->samples.size() > static_cast<size_t>(round)) continue;
        if (!std::exchange(has_probed, true)) results_.probe_seconds.push_back(probe_pace());
        const size_t turns_left = entry.samples_left() + std::max(-round, 0);
        take_turn(entry, round);
        folder_.save(results_);
        progress.update(done += entry.samples_left() == 0 ? turns_left : 1);
      }
      std::erase_if(entries, [](const Entry& entry) { return entry.samples_left() == 0; });
    }
  }

  // Rounds below 0 are warm-ups.
  void take_turn(const Entry& entry, int round) {
    const std::string turn = folder_.work() + "/turn";
    std::vector<std::string> folders{turn + "/1"};
    if (method_.two_run && round >= 0) folders.push_back(turn + "/2");
    const std::vector<Timing> timings = run_back_to_back(entry, folders, round < 0);
    if (timings.size() == folders.size() && are_right(entry, folders)) {
      Setting& setting = *entry.setting;
      Sample sample;
      for (const Timing& timing : timings) sample.peak_bytes = std::max(sample.peak_bytes, timing.peak_bytes);
      setting.peak_bytes = std::max(setting.peak_bytes, sample.peak_bytes);
      if (round >= 0) {
        sample.round = round;
        sample.seconds = timings.back().seconds;
        sample.cpu_seconds = timings.back().cpu_seconds;
        if (timings.size() > 1) sample.first_seconds = timings.front().seconds;
        if (entry.trial->contender.command.empty()) read_run_stats(folders.back() + "/stats.json", sample, setting);
        setting.samples.push_back(std::move(sample));
        setting.status = Status::ok;
      }
    }
    remove_tree(turn);
  }

  // One run in each folder, with none of the sweep's own work between them. Stops at the first that fails.
  std::vector<Timing> run_back_to_back(const Entry& entry, const std::vector<std::string>& folders, bool is_warmup) {
    const Trial& trial = *entry.trial;
    const StagedInput& input = inputs_.at(trial.input.description);
    settle_disk(folder_.work());
    std::vector<Timing> timings;
    for (const std::string& folder : folders) {
      Launch launch = input.launch(trial.command, trial.placeholders, trial.feed, folder);
      launch.timeout_seconds = method_.timeout_seconds;
      if (!trial.contender.command.empty()) launch.synced_path = folder + "/output";  // `run` syncs its own
      if (is_warmup) launch.sampling_share = kWarmupSamplingShare;
      if (method_.cold_cache) input.evict_all();
      const Timing timing = run_timed(launch);
      if (std::string cause = describe_failure(launch, timing); !cause.empty()) {
        const bool is_missing = timing.start_error == ENOENT && !trial.contender.command.empty();
        entry.give_up(is_missing         ? Status::missing
                      : timing.timed_out ? Status::timeout
                                         : Status::failed,
                      std::move(cause));
        break;
      }
      timings.push_back(timing);
    }
    return timings;
  }

  bool are_right(const Entry& entry, const std::vector<std::string>& folders) {
    return std::ranges::all_of(folders, [&](const std::string& folder) {
      StagedInput& input = inputs_.at(entry.trial->input.description);
      const std::string fault = input.find_fault(*entry.trial, folder + "/output");
      if (fault.empty()) return true;
      input.check_unchanged(entry.setting->data.checksum);  // A log that has grown is not the contender's fault.
      entry.give_up(Status::wrong, fault);
      return false;
    });
  }

  const Method& method_;
  const ResultsFolder& folder_;
  Results& results_;
  std::map<std::string, StagedInput> inputs_;  // by description, for as long as a workload is to read them
  std::mt19937 random_{std::random_device()()};
};

}  // namespace

void run_rounds(const std::vector<Trial>& trials, const Method& method, const ResultsFolder& folder, Results& results) {
  std::vector<Entry> entries;
  for (size_t i = 0; i < trials.size(); ++i) entries.push_back({&trials[i], &results.settings.at(i)});
  Rounds(method, folder, results).run(std::move(entries));
}

}  // namespace millrace::bench
