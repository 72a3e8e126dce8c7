#include "bench/sweep/suite.h"

#include <algorithm>

#include "bench/sweep/files.h"
#include "bench/sweep/host.h"
#include "bench/words.h"
#include "engine/base/file.h"
#include "generator/setting.h"

namespace millrace::bench {
namespace {

using Toml = generator::Setting;

std::string text_of(const Toml& table, std::string_view key, const std::string& otherwise = "") {
  const Toml* value = table.find(key);
  return value != nullptr ? value->text() : otherwise;
}

std::span<const Toml> items_of(const Toml& table, std::string_view key) {
  const Toml* value = table.find(key);
  return value != nullptr ? value->items() : std::span<const Toml>();
}

// Text to split as a shell would, or a list of words.
Arguments words_of(const Toml& table, std::string_view key) {
  const Toml* value = table.find(key);
  if (value == nullptr) return {};
  Arguments words;
  if (value->is_text()) {
    words = value->blamed_for([&] { return split_words(value->text()); });
  } else {
    for (const Toml& word : value->items()) words.push_back(word.text());
  }
  if (words.empty()) value->refuse("{} is empty; fill it in or leave it out", key);
  return words;
}

Toml parse_suite_file(const std::string& path) {
  Toml top = Toml::parse(read_file(path), path);
  if (const Toml* version = top.find("format_version"); version != nullptr && version->integer(1) > kSuiteVersion) {
    version->refuse("format version {} is newer than this program's {}; use a newer Millrace", version->integer(),
                    kSuiteVersion);
  }
  top.allow_only({"format_version", "title", "runs", "warmup", "two_run", "cache", "timeout", "baseline", "threshold",
                  "contenders_from", "contender", "workload"});
  return top;
}

Method read_method(const Toml& top) {
  Method method;
  if (const Toml* runs = top.find("runs")) method.runs = runs->integer(1, kMostRuns);
  if (const Toml* warmup = top.find("warmup")) method.warmups = warmup->integer(0, kMostRuns);
  if (const Toml* two_run = top.find("two_run")) method.two_run = two_run->flag();
  if (const Toml* cache = top.find("cache")) method.cold_cache = cache->choice({"warm", "cold"}) == 1;
  if (const Toml* timeout = top.find("timeout")) method.timeout_seconds = timeout->positive();
  if (const Toml* threshold = top.find("threshold")) {
    const std::string& text = threshold->text();
    method.threshold = threshold->blamed_for([&] { return parse_threshold(text); });
  }
  method.baseline = text_of(top, "baseline");
  return method;
}

class SuiteReader {
 public:
  SuiteReader(std::string folder, const Placeholders& placeholders)
      : folder_(std::move(folder)), placeholders_(placeholders) {}

  // Those of the suite that `top` borrows from, then its own.
  std::vector<Contender> shared_contenders(const Toml& top) const {
    std::vector<Contender> all;
    if (const Toml* other = top.find("contenders_from")) {
      const std::string path = beside(other->text());
      add_contenders(other->blamed_for([&] { return parse_suite_file(path); }), all);
    }
    add_contenders(top, all);
    return all;
  }

  Workload workload(const Toml& table, const std::vector<Contender>& shared) const {
    table.allow_only({"name", "dataset", "generate", "input", "job", "options", "reference", "query", "stdin",
                      "contenders", "contender"});
    Workload workload;
    workload.name = table.at("name").text();
    workload.place = table.place() + ": ";
    workload.dataset = text_of(table, "dataset");
    if (workload.dataset.ends_with(".toml")) workload.dataset_file = beside(workload.dataset);
    for (const Toml& input : items_of(table, "input")) workload.inputs.push_back(beside(input.text()));
    if (workload.dataset.empty() == workload.inputs.empty()) table.refuse("a workload takes a dataset or an input");
    workload.generate = options(table, "generate", parse_generate_words);
    workload.job = text_of(table, "job");
    workload.options = run_options(table);
    workload.reference = words_of(table, "reference");
    workload.query = text_of(table, "query", workload.name);
    workload.contenders = chosen(table, shared);
    add_contenders(table, workload.contenders);
    if (workload.contenders.empty()) workload.contenders.push_back({"millrace"});
    for (Contender& contender : workload.contenders) {
      if (!contender.feed) contender.feed = feed_of(table);
    }
    return workload;
  }

 private:
  std::string beside(const std::string& path) const { return path.starts_with('/') ? path : folder_ + "/" + path; }

  OptionList options(const Toml& table, std::string_view key, OptionList (*parse)(const Arguments&)) const {
    const Arguments words = fill(words_of(table, key), placeholders_);
    return words.empty() ? OptionList{} : table.at(key).blamed_for([&] { return parse(words); });
  }

  OptionList run_options(const Toml& table) const {
    return options(table, "options", [](const Arguments& words) { return parse_run_words(words).given(); });
  }

  static std::optional<Feed> feed_of(const Toml& table) {
    const Toml* feed = table.find("stdin");
    if (feed == nullptr) return {};
    return feed->choice({"file", "pipe"}) == 0 ? Feed::redirect : Feed::pipe;
  }

  static std::vector<Contender> chosen(const Toml& table, const std::vector<Contender>& shared) {
    if (table.find("contenders") == nullptr) return shared;
    std::vector<Contender> some;
    for (const Toml& name : items_of(table, "contenders")) {
      const auto found = std::ranges::find(shared, name.text(), &Contender::name);
      if (found == shared.end()) name.refuse("no [[contender]] is named {}", quote(name.text()));
      some.push_back(*found);
    }
    return some;
  }

  // One with the name of an earlier contender takes its place.
  void add_contenders(const Toml& owner, std::vector<Contender>& all) const {
    std::vector<std::string> own;
    for (const Toml& table : items_of(owner, "contender")) {
      table.allow_only({"name", "command", "options", "millrace", "stdin", "runs", "needs", "version"});
      Contender contender{table.at("name").text(), words_of(table, "command"), run_options(table)};
      const Toml* is_millrace = table.find("millrace");
      contender.is_millrace = is_millrace != nullptr ? is_millrace->flag() : contender.command.empty();
      contender.feed = feed_of(table);
      if (const Toml* runs = table.find("runs")) contender.most_runs = runs->integer(1, kMostRuns);
      for (const Toml& path : items_of(table, "needs")) contender.needs.push_back(path.text());
      contender.version = words_of(table, "version");
      own.push_back(contender.name);
      if (std::ranges::count(own, contender.name) > 1)
        table.refuse("two contenders are named {}", quote(contender.name));
      const auto earlier = std::ranges::find(all, contender.name, &Contender::name);
      (earlier == all.end() ? all.emplace_back() : *earlier) = std::move(contender);
    }
  }

  std::string folder_;
  const Placeholders& placeholders_;
};

std::string find_suite(const std::string& name) {
  if (name.ends_with(".toml") || name.find('/') != std::string::npos) return name;
  const std::string shipped = fmt::format("{}/{}.toml", shipped_suites_folder(), name);
  if (!exists(shipped)) {
    fail("there is no suite {} in {}; name one of those, or give the path of a .toml file", quote(name),
         escape(shipped_suites_folder()));
  }
  return shipped;
}

}  // namespace

Suite load_suite(const std::string& name, Placeholders placeholders) {
  const std::string path = find_suite(name);
  const Toml top = parse_suite_file(path);
  placeholders["suite"] = {folder_of(path)};
  Suite suite{text_of(top, "title", file_name(path)), read_method(top), std::move(placeholders), {}};
  const SuiteReader reader(folder_of(path), suite.placeholders);
  const std::vector<Contender> shared = reader.shared_contenders(top);
  for (const Toml& table : items_of(top, "workload")) {
    Workload workload = reader.workload(table, shared);
    if (std::ranges::count(suite.workloads, workload.name, &Workload::name) > 0) {
      table.refuse("two workloads are named {}", quote(workload.name));
    }
    suite.workloads.push_back(std::move(workload));
  }
  if (suite.workloads.empty()) fail("{} has no [[workload]]; add one", escape(path));
  return suite;
}

}  // namespace millrace::bench
