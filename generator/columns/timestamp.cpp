// Columns of evenly spaced times, in UTC.

#include <algorithm>
#include <charconv>
#include <chrono>

#include "engine/base/quantity.h"
#include "generator/columns/kinds.h"

namespace millrace::generator {
namespace {

constexpr int64_t kSecond = 1000;
constexpr int64_t kMinute = 60 * kSecond;
constexpr int64_t kHour = 60 * kMinute;
constexpr int64_t kDay = 24 * kHour;
constexpr int64_t kYear10000 = 2'932'897 * kDay;
constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
constexpr std::string_view kNumberCodes = "YmdHMSL";

// Every code has a fixed width, so a time is a sample with its fields overwritten.
struct TimeFormat {
  struct Field {
    size_t number;  // a position in kNumberCodes, or npos for the month's name
    size_t offset;
    size_t width;
  };

  void append(std::string_view format) {
    for (size_t i = 0; i < format.size(); ++i) {
      if (format[i] != '%') {
        sample += format[i];
      } else {
        append_code(++i < format.size() ? format[i] : ' ');
      }
    }
  }

  void append_code(char code) {
    if (code == 'F' || code == 'T' || code == 'z') {
      append(code == 'F' ? "%Y-%m-%d" : code == 'T' ? "%H:%M:%S" : "+0000");
    } else if (code == '%') {
      sample += code;
    } else if (const size_t number = kNumberCodes.find(code); number != std::string_view::npos || code == 'b') {
      fields.push_back({number, sample.size(), code == 'Y' ? 4U : code == 'L' || code == 'b' ? 3U : 2U});
      sample.append(fields.back().width, '0');
      has_month_name |= code == 'b';
      if (code == 'L') resolution = 1;
    } else {
      fail("%{} is no time code; the codes are %Y %m %b %d %H %M %S %L %F %T %z %%", escape({&code, 1}));
    }
  }

  void write(int64_t time, char* out) const {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(time / kDay))};
    const size_t month = static_cast<unsigned>(date.month());
    const std::array<int64_t, kNumberCodes.size()> numbers{static_cast<int>(date.year()),
                                                           static_cast<int64_t>(month),
                                                           static_cast<unsigned>(date.day()),
                                                           time / kHour % 24,
                                                           time / kMinute % 60,
                                                           time / kSecond % 60,
                                                           time % kSecond};
    sample.copy(out, sample.size());
    for (const auto [number, offset, width] : fields) {
      if (number == std::string_view::npos) {
        kMonths.copy(out + offset, width, (month - 1) * width);
        continue;
      }
      auto rest = static_cast<uint32_t>(numbers[number]);
      for (size_t i = width; i-- > 0; rest /= 10) out[offset + i] = static_cast<char>('0' + rest % 10);
    }
  }

  Traits traits() const {
    Traits traits = Traits::of_text(sample);
    traits.alphabet |= Traits::of_text("0123456789").alphabet;
    if (has_month_name) traits.alphabet |= Traits::of_text(kMonths).alphabet;
    return traits;
  }

  std::string sample;
  std::vector<Field> fields;
  bool has_month_name = false;
  int64_t resolution = kSecond;
};

class TimeColumn : public Column {
 public:
  TimeColumn(int64_t start, int64_t step, TimeFormat format)
      : Column(format.traits()), start_(start), step_(step), format_(std::move(format)) {}

  void fill(Rows rows, Cells& cells) override {
    const size_t size = format_.sample.size();
    std::string_view text;
    int64_t text_until = 0;  // rows ascend, and all those within a second share their text
    for (size_t i = 0; i < rows.size(); ++i) {
      if (const int64_t time = start_ + static_cast<int64_t>(rows[i]) * step_; time >= text_until) {
        format_.write(time, &buffer_[i * size]);
        text = {&buffer_[i * size], size};
        text_until = format_.resolution == kSecond ? (time / kSecond + 1) * kSecond : time + 1;
      }
      cells.text[i] = text;
    }
  }

 private:
  int64_t start_;
  int64_t step_;
  TimeFormat format_;
  std::vector<char> buffer_ = batch_buffer(traits().longest);
};

int64_t read_step(const Setting& step) {
  using Unit = std::pair<std::string_view, int64_t>;
  constexpr std::array kUnits{Unit{"ms", 1}, Unit{"s", kSecond}, Unit{"m", kMinute}, Unit{"h", kHour}, Unit{"d", kDay}};
  const std::string text = step.is_text() ? step.text() : "";
  uint32_t count = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const auto* unit = std::ranges::find(kUnits, std::string_view(rest), &Unit::first);
  if (error != std::errc() || unit == kUnits.end()) {
    step.refuse("step must be a whole number with a unit (ms, s, m, h or d) in quotes, such as \"250ms\"");
  }
  return count * unit->second;
}

}  // namespace

ColumnPointer make_timestamp(const Setting& table, ColumnContext& context) {
  const int64_t start = table.at("start").instant();
  if (start < 0) table.at("start").refuse("start must be in 1970 or later");
  const int64_t step = table.find("step") != nullptr ? read_step(table.at("step")) : kSecond;
  if (start + __int128{step} * context.rows > kYear10000) {
    table.refuse("over {}, this time passes the year 9999; take a smaller step", counted(context.rows, "row"));
  }
  const Setting* setting = table.find("format");
  const std::string text = setting != nullptr ? row_text(*setting) : "%FT%TZ";
  if (text == "unix" || text == "unix-ms") return make_counter(start, step, text == "unix" ? kSecond : 1, context.rows);
  TimeFormat format;
  const Setting& blamed = setting != nullptr ? *setting : table;
  blamed.blamed_for([&] { format.append(text); });
  if (format.fields.empty()) blamed.refuse("format must be unix, unix-ms or a text with codes, such as \"%F %T\"");
  return std::make_unique<TimeColumn>(start, step, std::move(format));
}

}  // namespace millrace::generator
