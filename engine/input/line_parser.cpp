#include "engine/input/line_parser.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/quantity.h"
#include "engine/input/characters.h"
#include "engine/input/numbers.h"
#include "engine/input/shapes.h"

namespace millrace {
namespace {

constexpr int32_t kLogTimeField = 4;

size_t fields_needed(const Layout& layout) {
  const Reach reach = reach_of(layout);
  if (layout.splitting == Splitting::web_log) return reach.from_start;
  const bool end_matters = reach.from_end > 0 || layout.ends_in_status || layout.most_trailing_empties != UINT32_MAX;
  if (end_matters || std::min(layout.max_fields, layout.usual_fields) != UINT32_MAX) return SIZE_MAX;
  return std::max<size_t>({reach.from_start, layout.min_fields, kLogTimeField});
}

bool fourth_is_sum(std::span<const std::string_view> fields) {
  std::array<int64_t, 3> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (parse_number(fields[i + 1], numbers[i]) != NumberFault::none) return false;
  }
  return static_cast<__int128>(numbers[0]) + numbers[1] == numbers[2];
}

bool could_be_one_number(std::string_view thousands, std::string_view units) {
  if (thousands.starts_with('-') || thousands.starts_with('+')) thousands.remove_prefix(1);
  units = units.substr(0, units.find('.'));
  return thousands.size() <= 3 && is_digits(thousands) && units.size() == 3 && is_digits(units);
}

}  // namespace

LineParser::LineParser(const Layout& layout, JobKind job)
    : layout_(layout),
      job_(job),
      counts_from_end_(reach_of(layout).from_end > 0),
      fields_needed_(fields_needed(layout)) {}

LineKind LineParser::parse(std::string_view line) {
  if (line.size() > kLongestLine) {
    cause_ = "the line is past the limit of 16 MiB";
    return LineKind::past_limit;
  }
  if (line.starts_with(kBom)) line.remove_prefix(kBom.size());  // files joined by cat have one each
  if (layout_.splitting == Splitting::whole_line) {
    record_.text = line;
    return LineKind::record;
  }
  return layout_.splitting == Splitting::web_log ? parse_web_log(line) : parse_fields(line);
}

bool LineParser::is_record(std::string_view line) {
  explains_ = false;
  const LineKind kind = parse(line);
  explains_ = true;
  return kind == LineKind::record;
}

LineKind LineParser::parse_fields(std::string_view line) {
  fields_.split(line, layout_.splitting == Splitting::blanks ? kBlanks : layout_.separator, fields_needed_);
  if (fields_.size() == 0) return LineKind::blank;
  const bool is_whole =
      (layout_.header_mark.size == 0 || check_against_header(line)) && check_field_count() && check_last_fields();
  return is_whole ? read_record(fields_.all()) : LineKind::bad;
}

LineKind LineParser::parse_web_log(std::string_view line) {
  if (split_web_log(line, fields_needed_, web_log_)) return read_record(web_log_);
  if (trim_blanks(line).empty()) return LineKind::blank;
  cause_ = "the line is not in the common or combined log format";
  return LineKind::bad;
}

LineKind LineParser::read_record(FieldViews fields) {
  if (!read_key(fields) || !read_numbers(fields) || !read_listed(fields)) return LineKind::bad;
  if (record_.key.size() <= kLongestKey) return LineKind::record;
  cause_ = "the key is past the limit of 64 KiB";
  return LineKind::past_limit;
}

bool LineParser::check_against_header(std::string_view line) {
  if (layout_.header_mark.matches(line)) return refuse("the line repeats the header");
  const bool is_narrow =
      layout_.max_fields != UINT32_MAX && fields_.size() + fields_.trailing_empties() < layout_.max_fields;
  return !is_narrow || layout_.splitting == Splitting::blanks || std::ranges::count(line, '"') % 2 == 0 ||
         refuse("the line is part of a row that has a line break inside quotes");
}

bool LineParser::check_field_count() {
  const size_t count = fields_.size();
  if (count + (counts_from_end_ ? 0 : fields_.trailing_empties()) < layout_.min_fields) {
    return refuse(fmt::format("the line has {}{}, and needs {}", counted(count, "field"),
                              fields_.trailing_empties() > 0 ? " before its empty end" : "", layout_.min_fields));
  }
  if (count > layout_.max_fields) {
    return refuse(fmt::format("the line has {}, and this file's layout has at most {}", counted(count, "field"),
                              layout_.max_fields));
  }
  if (count > layout_.usual_fields) {
    const FieldViews read = fields_.all().first(reach_of(layout_).from_start + 1);
    if (const auto start = std::ranges::adjacent_find(read, could_be_one_number); start != read.end()) {
      return refuse(
          fmt::format("the line has more fields than most, and {},{} could be one number", start[0], start[1]));
    }
  }
  return fields_.trailing_empties() <= layout_.most_trailing_empties ||
         refuse("the line ends in more empty fields than the first record, so a value is missing");
}

bool LineParser::check_last_fields() {
  const FieldViews fields = fields_.all();
  if (layout_.ends_in_status && !is_status(fields.back())) {
    return refuse(fmt::format("the last field, {}, is not a three-digit status", quote(fields.back())));
  }
  if (layout_.fourth_is_sum && fields.size() >= 4 && !fourth_is_sum(fields)) {
    return refuse(fmt::format("field 4, {}, is not the sum of the two before", quote(fields[3])));
  }
  return true;
}

bool LineParser::read_text(FieldViews fields, Role role, int32_t position, std::string_view& text) {
  text = field_at(fields, position);
  const bool may_hold_tab = layout_.splitting != Splitting::blanks;
  return (!text.empty() && !(may_hold_tab && holds(text, '\t'))) || refuse_field(role, position, text, "holds a tab");
}

bool LineParser::read_key(FieldViews fields) {
  joined_key_.clear();
  for (const int32_t position : layout_.keys.view()) {
    if (!read_text(fields, Role::key, position, record_.key)) return false;
    if (layout_.keys.size > 1) joined_key_.append(record_.key).push_back('\t');
  }
  if (layout_.keys.size > 1) record_.key = {joined_key_.data(), joined_key_.size() - 1};
  if (layout_.key_shape == KeyShape::any || has_shape(record_.key, layout_.key_shape)) return true;
  const int32_t position = layout_.keys.positions[0];
  if (layout_.key_shape == KeyShape::phone) return refuse_field(Role::key, position, record_.key, "is no phone number");
  return field_at(fields, kLogTimeField).starts_with('[') ||
         refuse_field(Role::key, position, record_.key, "is no IP address or host name");
}

bool LineParser::read_numbers(FieldViews fields) {
  for (uint32_t i = 0; i < layout_.numbers.size; ++i) {
    const int32_t position = layout_.numbers.positions[i];
    const std::string_view field = field_at(fields, position);
    const Role role = i == 1 ? Role::down : Role::number;
    const NumberFault fault = parse_number(field, record_.numbers[i]);
    if (fault != NumberFault::none) return refuse_field(role, position, field, explain(fault));
    if (record_.numbers[i] < 0 && !layout_.signed_numbers) return refuse_field(role, position, field, "is negative");
  }
  return true;
}

bool LineParser::read_listed(FieldViews fields) {
  if (layout_.text == 0) return true;
  return read_text(fields, Role::text, layout_.text, record_.text) &&
         (!holds(record_.text, '|') || refuse_field(Role::text, layout_.text, record_.text, "holds a bar"));
}

bool LineParser::refuse(std::string cause) {
  cause_ = std::move(cause);
  return false;
}

bool LineParser::refuse_field(Role role, int32_t position, std::string_view field, std::string_view why) {
  if (!explains_) return false;
  const std::string place = fmt::format("{} ({})", field_name(layout_, position), role_name(job_, role));
  return refuse(field.empty() ? place + " is empty" : fmt::format("{}, {}, {}", place, quote(field), why));
}

}  // namespace millrace
