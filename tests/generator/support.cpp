#include "tests/generator/support.h"

#include <sstream>

namespace millrace::testing {

Arguments words_of(const std::string& text) { return text.empty() ? Arguments() : split_list(text, ' '); }

Strings Generated::lines() const {
  Strings lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

Generated generated(const std::string& dataset, const std::string& options, unsigned threads) {
  const TempFolder temp;
  generator::GenerateOptions wanted = generator::parse_generate_options(words_of(options));
  wanted.folder = temp / "data";
  wanted.threads = threads;
  generator::generate(dataset, wanted);
  Generated result{generator::read_manifest(temp / "data"), ""};
  for (const auto& file : result.manifest.files) result.text += read_file(temp / ("data/" + file.name));
  return result;
}

Generated generated_from(const std::string& toml, const std::string& options) {
  const TempFolder temp;
  return generated(temp.write("mine.toml", toml), options);
}

Strings column_values(const std::string& settings, const std::string& options) {
  return generated_from("column = [{ name = 'a', " + settings + " }]", options).lines();
}

}  // namespace millrace::testing
