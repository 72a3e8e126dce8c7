#include "generator/job.h"

#include <fmt/format.h>

#include <algorithm>

namespace millrace::generator {
namespace {

constexpr size_t kMostFields = 16;  // what `millrace run` takes, as key fields and as value columns

enum class Use : uint8_t { key, sum, list };

// Why a job might not read back the very value that the field was given. Empty if it always will.
std::string_view obstacle(const Field& field, Use use, char separator) {
  const Traits& traits = field.traits();
  if (traits.may_be_empty) return "can be empty";
  if (use == Use::sum && !traits.numbers) return "does not hold plain whole numbers";
  if (traits.may_start_blank || traits.may_end_blank) return "can start or end with a blank";
  if (traits.may_hold('\t')) return "can hold a tab";
  if (use == Use::list && traits.may_hold('|')) return "can hold a bar";
  if (separator == ' ' && field.may_be_quoted(separator)) return "can be quoted, and between spaces a quote is data";
  return "";
}

// Whether the field can be read as more or fewer fields than one.
bool may_shift_others(const Field& field, char separator) {
  const Traits& traits = field.traits();
  if (separator != ' ') return field.quoting == Quoting::never && field.needs_quotes(separator);
  return traits.may_hold(' ') || traits.may_hold('\t') || (traits.may_be_empty && field.quoting != Quoting::always);
}

std::vector<size_t> read_columns(const Setting& description, const Table& table, std::string_view setting, Use use) {
  const Setting* names = description.at("job").find(setting);
  if (names == nullptr) return {};
  std::vector<size_t> columns;
  for (const Setting& name : names->items()) {
    columns.push_back(find_column(description, name));
    if (const auto why = obstacle(table.fields[columns.back()], use, table.separator); !why.empty()) {
      name.refuse("the job cannot use the column {}, which {}", quote(name.text()), why);
    }
  }
  return columns;
}

void check_shape(const Setting& setting, std::string_view name, const Job& job, const Table& table) {
  const auto require = [&](bool count, size_t sums, bool list, std::string_view wanted) {
    if (job.key.size() == 1 && job.count == count && job.sums.size() == sums && job.list.has_value() == list) return;
    setting.refuse("the {} job takes one key and {}; for anything else, use name = \"group\"", name, wanted);
  };
  if (name == "access") require(true, 0, false, "count = true");
  if (name == "call") require(false, 0, true, "a list");
  if (name == "flow") {
    require(false, 2, false, "two sums");
    const auto is_negative = [&](size_t sum) { return table.fields[sum].traits().numbers.value().least < 0; };
    if (std::ranges::any_of(job.sums, is_negative) || table.fields.back().traits().may_be_empty) {
      setting.refuse("the flow job takes no negative numbers and no empty last column; use name = \"group\"");
    }
  }
  if (std::max(job.key.size(), job.declared.values.size()) > kMostFields) {
    setting.refuse("a job takes at most {0} key columns and {0} values", kMostFields);
  }
  for (size_t i = 0; i <= job.last_column(); ++i) {
    if (!may_shift_others(table.fields[i], table.separator)) continue;
    setting.refuse("the column {} can shift the job's fields; move it behind them, or change the separator or quoting",
                   quote(table.fields[i].name));
  }
}

void add_options(const Job& job, const Table& table, Arguments& words) {
  const std::string name = words.front();
  const auto add = [&](const char* option, size_t column) {
    words.insert(words.end(), {option, std::to_string(column + 1)});
  };
  const char separator = table.separator;
  words.insert(words.end(), {"--separator",
                             separator == '\t'  ? "tab"
                             : separator == ' ' ? "blanks"
                                                : std::string(1, separator),
                             "--header", table.header.empty() ? "0" : "1"});
  if (!job.checks_key) {
    add("--key", job.key.front());
    for (size_t i = 1; i < job.key.size(); ++i) words.back() += fmt::format(",{}", job.key[i] + 1);
  }
  if (job.count && name == "group") words.emplace_back("--count");
  for (size_t i = 0; i < job.sums.size(); ++i) add(name == "group" ? "--sum" : i == 0 ? "--up" : "--down", job.sums[i]);
  if (job.list) add(name == "group" ? "--list" : "--caller", *job.list);
}

}  // namespace

size_t Job::last_column() const {
  size_t last = std::max(std::ranges::max(key), list.value_or(0));
  for (const size_t sum : sums) last = std::max(last, sum);
  return last;
}

Job read_job(const Setting& description, const Table& table, bool is_built_in) {
  const Setting& setting = description.at("job");
  setting.allow_only({"name", "key", "count", "sums", "list"});
  std::string name = "group";
  if (const Setting* given = setting.find("name")) {
    given->choice({"group", "flow", "access", "call"});
    name = given->text();
  }
  Job job;
  job.key = read_columns(description, table, "key", Use::key);
  job.count = setting.find("count") != nullptr && setting.at("count").flag();
  job.sums = read_columns(description, table, "sums", Use::sum);
  job.adds_total = name == "flow";
  const std::vector<size_t> lists = read_columns(description, table, "list", Use::list);
  if (lists.size() > 1) setting.at("list").refuse("a job lists one column at most");
  if (!lists.empty()) job.list = lists.front();
  job.checks_key = is_built_in || (name == "access" && job.key.front() == 0 && table.fields[0].traits().is_address);

  DeclaredJob& declared = job.declared;
  declared.words = {name};
  declared.key_fields = job.key.size();
  if (job.count) declared.values.push_back(ValueKind::count);
  declared.values.insert(declared.values.end(), job.sums.size() + (job.adds_total ? 1 : 0), ValueKind::sum);
  if (job.list) declared.values.push_back(ValueKind::list);
  const auto is_positive = [&](size_t sum) { return table.fields[sum].traits().numbers.value().least > 0; };
  declared.digest_is_proof = job.count || job.list || std::ranges::any_of(job.sums, is_positive);
  check_shape(setting, name, job, table);
  if (!is_built_in) add_options(job, table, declared.words);
  return job;
}

}  // namespace millrace::generator
