#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/stop.h"
#include "engine/input/sources.h"

namespace millrace::validation {

// An output that is absent or damaged, as opposed to trouble of the validator's own.
class BrokenOutput : public Error {
 public:
  using Error::Error;
};

// Where a line starts.
struct Place {
  uint32_t part = 0;
  uint64_t offset = 0;

  auto operator<=>(const Place&) const = default;
};

// The lines of a part that start in these bytes.
struct Range {
  uint32_t part;
  uint64_t begin;
  uint64_t end;
};

// A part's text without its BOM, mapped: a line of any length costs no memory but the page cache's.
class PartText {
 public:
  PartText(const File& file, uint64_t offset, uint64_t size);
  PartText(const PartText&) = delete;
  PartText& operator=(const PartText&) = delete;
  ~PartText();

  std::string_view line_at(uint64_t offset) const { return without_return(rest_of_line(offset)); }
  uint64_t line_number(uint64_t offset) const;

  // Calls visit(text, place).
  template <typename Visit>
  void for_each_line(const Range& range, Visit visit) const {
    throw_if_stopped();
    const std::string_view owned = text_.substr(0, range.end);
    const size_t before = range.begin == 0 ? 0 : owned.find('\n', range.begin - 1);
    if (before == owned.npos) return;
    for (size_t at = range.begin == 0 ? 0 : before + 1; at < owned.size();) {
      const std::string_view line = rest_of_line(at);
      visit(without_return(line), Place{range.part, at});
      at += line.size() + 1;
    }
  }

 private:
  std::string_view rest_of_line(size_t at) const { return text_.substr(at, text_.find('\n', at) - at); }
  static std::string_view without_return(std::string_view line) {
    return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
  }

  void* mapping_ = nullptr;
  size_t mapped_ = 0;
  std::string_view text_;
};

// A file or a folder of parts, readable many times and by many threads. Archives and pipes are copied to scratch first.
class Output {
 public:
  struct Part {
    Source source;
    uint32_t number = 0;  // from its name; its position, if names do not give each part its own
    uint64_t size = 0;
    std::optional<uint64_t> spooled_at;
  };

  Output(const std::string& path, const std::string& scratch);
  // One part, already in a scratch file.
  explicit Output(File text);

  const std::vector<Part>& parts() const { return parts_; }
  const std::vector<Range>& ranges() const { return ranges_; }  // in order
  // The highest part number, plus one.
  uint32_t width() const { return parts_.empty() ? 0 : parts_.back().number + 1; }
  // Spark writes no file for an empty part.
  bool may_omit_empty_parts() const { return named_by_spark_; }

  PartText text_of(uint32_t part) const;
  // file:line
  std::string describe(Place place) const;

 private:
  void add_part(const Source& source, const std::string& scratch);
  void number_parts();
  void cut_ranges();

  std::vector<Part> parts_;  // by number
  std::vector<Range> ranges_;
  File spool_;
  bool named_by_spark_ = false;
};

}  // namespace millrace::validation
