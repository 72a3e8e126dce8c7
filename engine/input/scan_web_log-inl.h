// Web logs on the vector path. In a line of the usual shape, most named fields are words between blanks:
//   client ident user [date zone] "method path HTTP/version" status bytes ...
//   1      2     3    4     5     6       7    8             9      10
#if defined(MILLRACE_SCAN_WEB_LOG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MILLRACE_SCAN_WEB_LOG_INL_H
#undef MILLRACE_SCAN_WEB_LOG_INL_H
#else
#define MILLRACE_SCAN_WEB_LOG_INL_H
#endif

#include <array>
#include <optional>

#include "engine/input/scan_fields-inl.h"
#include "engine/input/web_log.h"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace millrace::HWY_NAMESPACE {

class WebLogScan {
 public:
  // The same fields as words, unless one of them is not a whole word.
  static std::optional<Layout> as_words(Layout layout) {
    static constexpr std::array<int32_t, kWebLogNames.size()> kWordOfField{kClient, 0, 0, kPath, kStatus, kBytes, 0, 0};
    bool are_words = true;
    const auto translate = [&](int32_t& position) { are_words &= (position = kWordOfField.at(position - 1)) != 0; };
    for (FieldList* list : {&layout.keys, &layout.numbers}) {
      std::for_each_n(list->positions.begin(), list->size, translate);
    }
    if (layout.text != 0) translate(layout.text);
    layout.splitting = Splitting::blanks;
    layout.min_fields = reach_of(layout).from_start == kClient ? kMethod : kBytes;
    return are_words ? std::optional(layout) : std::nullopt;
  }

  // Marks the lines that split_web_log might read otherwise. Like it, looks no further than the job needs.
  static void mark_unusual_lines(const FieldScan& scan, const Layout& words, WindowColumns& columns) {
    const auto require = [&](int32_t first, auto is_usual) {
      const FieldColumn a = scan.column(first);
      const FieldColumn b = scan.column(first + 1);
      const FieldColumn c = scan.column(first + 2);
      for (size_t line = 0, lines = columns.lines; line < lines; ++line) {
        if (columns.odd[line] == 0 && !is_usual(a[line], b[line], c[line])) columns.odd[line] = 1;
      }
    };
    require(kDate, [](std::string_view date, std::string_view zone, std::string_view method) {
      const int size = std::countr_zero(match(date.data(), ']')) + 1;
      return date.front() == '[' && size <= 64 && date.data() + size == zone.end() && method.front() == '"';
    });
    if (words.min_fields == kMethod) return;
    require(kMethod, [](std::string_view method, std::string_view path, std::string_view protocol) {
      return method.back() != '"' && path.back() != '"' && protocol.data()[-1] == ' ' &&
             protocol.starts_with("HTTP/") && protocol.back() == '"' && protocol.end()[-2] != '\\';
    });
    require(kProtocol, [](std::string_view /*protocol*/, std::string_view status, std::string_view bytes) {
      return is_three_digits(status) && is_few_digits(bytes);
    });
  }

 private:
  enum Word : uint8_t { kClient = 1, kDate = 4, kMethod = 6, kPath, kProtocol, kStatus, kBytes };

  static bool is_few_digits(std::string_view word) {
    return word.size() <= 8 && non_digits(digit_values(word.data(), word.size())) == 0;
  }
};

}  // namespace millrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif  // HWY_TARGET != HWY_SCALAR

#endif
