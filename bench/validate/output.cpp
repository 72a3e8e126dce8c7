#include "bench/validate/output.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "engine/input/text_stream.h"
#include "engine/jobs/spec.h"

namespace millrace::validation {
namespace {

constexpr uint64_t kRangeSize = uint64_t{4} << 20;
constexpr size_t kCopySize = size_t{256} << 10;

template <typename Read>
auto blaming_output(Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw BrokenOutput(error.what());
  }
}

struct PartName {
  uint32_t number;
  bool by_spark;
};

// part-00003, part-r-00003.gz, or Spark's part-00003-UUID-c000.csv.
std::optional<PartName> parse_part_name(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  for (const std::string_view prefix : {"part-r-", "part-m-", "part-"}) {
    if (!name.starts_with(prefix)) continue;
    uint32_t number = 0;
    const auto [rest, error] = std::from_chars(name.begin() + prefix.size(), name.end(), number);
    if (error != std::errc{} || number >= kMostPartitions) break;
    return PartName{number, rest != name.end() && *rest == '-'};
  }
  return {};
}

}  // namespace

PartText::PartText(const File& file, uint64_t offset, uint64_t size) {
  if (size == 0) return;
  const uint64_t lead = offset % getpagesize();
  mapped_ = lead + size;
  mapping_ = mmap(nullptr, mapped_, PROT_READ, MAP_SHARED, file.descriptor(), static_cast<off_t>(offset - lead));
  if (mapping_ == MAP_FAILED) fail_system("map", file.name());
  text_ = {static_cast<const char*>(mapping_) + lead, size};
  constexpr std::string_view kBom = "\xef\xbb\xbf";
  if (text_.starts_with(kBom)) text_.remove_prefix(kBom.size());
}

PartText::~PartText() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_);
}

uint64_t PartText::line_number(uint64_t offset) const { return std::ranges::count(text_.substr(0, offset), '\n') + 1; }

Output::Output(const std::string& path, const std::string& scratch) {
  for (const Source& source : blaming_output([&] { return list_sources({path}); })) add_part(source, scratch);
  // A part given alone is a whole output, whatever its name.
  if (parts_.size() != 1 || parts_.front().source.path != path) number_parts();
  cut_ranges();
}

Output::Output(File text) : spool_(std::move(text)) {
  parts_.push_back({.source = {}, .size = spool_.size(), .spooled_at = 0});
  cut_ranges();
}

void Output::add_part(const Source& source, const std::string& scratch) {
  Part& part = parts_.emplace_back(Part{.source = source, .size = source.size, .spooled_at = {}});
  TextStream text = blaming_output([&] { return TextStream(source); });
  if (blaming_output([&] { return text.is_mappable(); })) return;
  if (spool_.descriptor() < 0) spool_ = File::create_unnamed(scratch);
  part.spooled_at = spool_.size();
  std::vector<char> buffer(kCopySize);
  while (const size_t got = blaming_output([&] { return text.read_some(buffer); })) spool_.write({buffer.data(), got});
  part.size = spool_.size() - *part.spooled_at;
}

void Output::number_parts() {
  std::set<uint32_t> numbers;
  for (Part& part : parts_) {
    const auto name = parse_part_name(part.source.path);
    if (!name) break;
    part.number = name->number;
    numbers.insert(name->number);
    named_by_spark_ = name->by_spark;
  }
  if (numbers.size() == parts_.size()) {
    std::ranges::sort(parts_, {}, &Part::number);
  } else {
    for (uint32_t position = 0; Part & part : parts_) part.number = position++;
  }
}

void Output::cut_ranges() {
  for (uint32_t part = 0; part < parts_.size(); ++part) {
    for (uint64_t begin = 0; begin < parts_[part].size; begin += kRangeSize) {
      ranges_.push_back({part, begin, begin + kRangeSize});
    }
  }
}

PartText Output::text_of(uint32_t part) const {
  const Part& chosen = parts_[part];
  if (chosen.spooled_at) return {spool_, *chosen.spooled_at, chosen.size};
  return {blaming_output([&] { return open_unchanged(chosen.source); }), 0, chosen.size};
}

std::string Output::describe(Place place) const {
  return fmt::format("{}:{}", escape(parts_[place.part].source.name), text_of(place.part).line_number(place.offset));
}

}  // namespace millrace::validation
