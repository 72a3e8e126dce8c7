#include "engine/jobs/spec.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"

namespace millrace {
namespace {

// Both in the order of their enums.
constexpr std::array<std::string_view, 5> kJobNames{"flow", "access", "call", "group", "job"};
constexpr std::array<std::string_view, 5> kAggregateNames{"count", "sum", "min", "max", "list"};

char parse_separator(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "blanks") return kBlanks;
  if (text.size() != 1 || text.find_first_of("\r\n\"") != std::string_view::npos) {
    fail("--separator takes tab, blanks or one single-byte character other than a quote, not {}", quote(text));
  }
  return text.front();
}

std::optional<std::string> field_of(JobKind owner, std::string_view name, JobKind job, const Options& options) {
  if (options.has(name) && job != owner) fail("--{} is for the {} job, not {}", name, job_name(owner), job_name(job));
  return options.text(name);
}

std::vector<GroupColumn> read_columns(JobKind job, const Options& options) {
  std::vector<GroupColumn> columns;
  for (const auto& [name, value] : options.given()) {
    const auto* found = std::ranges::find(kAggregateNames, name);
    if (found == kAggregateNames.end()) continue;
    field_of(JobKind::group, name, job, options);
    columns.push_back({static_cast<Aggregate>(found - kAggregateNames.begin()), value});
  }
  return columns;
}

InputRules read_input_rules(JobKind job, const Options& options) {
  InputRules rules;
  rules.job = job;
  if (const auto separator = options.text("separator")) rules.separator = parse_separator(*separator);
  rules.header_lines = options.count("header");
  if (const auto key = options.text("key")) rules.key = job == JobKind::group ? split_list(*key) : Arguments{*key};
  rules.up = field_of(JobKind::flow, "up", job, options);
  rules.down = field_of(JobKind::flow, "down", job, options);
  rules.caller = field_of(JobKind::call, "caller", job, options);
  rules.columns = read_columns(job, options);
  rules.skip_bad_lines = options.choice("bad-lines", {"fail", "skip"}) == 1;
  if (job == JobKind::group && rules.key.empty()) fail("the group job needs --key, as in: --key 1 --count --sum 3");
  if (std::max(rules.key.size(), rules.columns.size()) > kMostFields) {
    fail("the group job takes at most {0} key fields and {0} columns; split it into two runs", kMostFields);
  }
  return rules;
}

std::vector<std::string> parse_prefixes(const std::string& partitioner) {
  constexpr std::string_view kWithList = "prefix:";
  if (partitioner == "hash") return {};
  if (partitioner == "prefix") return {"134", "135", "136", "137", "138"};
  if (partitioner.starts_with(kWithList)) {
    auto prefixes = split_list(std::string_view(partitioner).substr(kWithList.size()));
    if (prefixes.size() >= kMostPartitions) fail("--partitioner is past the limit of 100,000 partitions");
    if (std::ranges::count(prefixes, "") == 0) return prefixes;
  }
  fail("--partitioner takes hash, prefix or a list such as prefix:134,135, not {}", quote(partitioner));
}

}  // namespace

OutputShape read_output_shape(const Options& options) {
  OutputShape shape;
  shape.prefixes = parse_prefixes(options.text("partitioner").value_or("hash"));
  const size_t needed = shape.prefixes.size() + 1;
  shape.partitions = options.count("partitions", 1, kMostPartitions).value_or(needed);
  if (shape.partitions < needed) {
    fail("this prefix partitioner needs {0} partitions, not {1}; leave out --partitions, or give {0} or more", needed,
         shape.partitions);
  }
  shape.top = options.count("top", 1);
  const auto sort = options.choice("sort", {"key", "total", "total-asc"});
  shape.sort = sort ? static_cast<SortOrder>(*sort) : shape.top ? SortOrder::total : SortOrder::key;
  return shape;
}

JobKind parse_job_kind(std::string_view name) {
  const auto job = static_cast<JobKind>(std::ranges::find(kJobNames, name) - kJobNames.begin());
  if (job >= JobKind::lines) fail("there is no job {}; the jobs are flow, access, call and group", quote(name));
  return job;
}

std::string_view job_name(JobKind job) { return kJobNames.at(static_cast<size_t>(job)); }

void add_field_options(Options& options) {
  options.add_value("separator", "S", "tab, blanks or one character (default: worked out for each file)")
      .add_value("header", "N", "leading lines to pass over (default: worked out for each file)")
      .add_value("key", "F", "the key's field: a number from 1, negative from the end, or a name; group takes F,F...")
      .add_value("up", "F", "flow: the field of bytes sent")
      .add_value("down", "F", "flow: the field of bytes received")
      .add_value("caller", "F", "call: the caller's field")
      .add_flag("count", "group: a column with the number of records")
      .add_list("sum", "F", "group: a column with the field's sum")
      .add_list("min", "F", "group: a column with the field's least value")
      .add_list("max", "F", "group: a column with the field's greatest value")
      .add_value("list", "F", "group: a column with the field's values in input order");
}

void add_answer_options(Options& options) {
  options.add_value("bad-lines", "fail|skip", "stop at the first bad line (default), or count and keep them")
      .add_value("partitions", "R", "output files (default 1)")
      .add_value("partitioner", "hash|prefix[:LIST]", "Hadoop's hash (default), or the first matching key prefix")
      .add_value("sort", "key|total|total-asc", "order inside each part (default key)")
      .add_value("top", "N", "keep only the N largest totals; implies --sort total");
}

JobSpec read_job_spec(JobKind job, const Options& options) {
  return {read_input_rules(job, options), read_output_shape(options)};
}

}  // namespace millrace
