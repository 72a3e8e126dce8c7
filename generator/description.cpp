#include "generator/description.h"

#include <sys/stat.h>

#include <algorithm>

#include "engine/base/file.h"
#include "generator/built_in.h"
#include "generator/generate.h"

namespace millrace::generator {

std::string read_description(const std::string& dataset) {
  constexpr off_t kLargestFile = off_t{16} << 20;
  const auto* built_in = std::ranges::find(kBuiltIns, dataset, &BuiltIn::name);
  if (built_in != kBuiltIns.end()) return std::string(built_in->text);
  struct stat status{};
  if (stat(dataset.c_str(), &status) != 0 && errno == ENOENT) {
    std::string names;
    for (const BuiltIn& known : kBuiltIns) names += fmt::format("{}, ", known.name);
    fail("there is no dataset {}; give {}or the path of a TOML description", quote(dataset), names);
  }
  if (status.st_size > kLargestFile) {
    fail("{} is past the limit of 16 MiB for a description; give a TOML file, not data", escape(dataset));
  }
  return read_file(dataset);
}

Description::Description(const std::string& dataset)
    : text(read_description(dataset)),
      settings(Setting::parse(text, dataset)),
      is_built_in(std::ranges::count(kBuiltIns, text, &BuiltIn::text) != 0) {}

}  // namespace millrace::generator
