#include "bench/reference/job.h"

#include "bench/reference/reference.h"
#include "engine/base/console.h"
#include "engine/base/quantity.h"
#include "engine/base/staged_folder.h"
#include "engine/input/sources.h"

namespace millrace::reference {
namespace {

constexpr size_t kWriteSize = size_t{64} << 10;

void summarise(const Answer& answer, uint64_t lines_written, double seconds) {
  for (const auto& [layout, files] : answer.files_by_layout) note("{}: {}", counted(files, "file"), layout);
  if (answer.records == 0) note("the input holds no records, so the result is empty");
  if (answer.bad_lines > 0) note("skipped {} (LINESKIP)", counted(answer.bad_lines, "bad line"));
  note("read {} and wrote {} in {:.2f} s", counted(answer.records, "record"), counted(lines_written, "line"), seconds);
}

}  // namespace

void write_part(const std::vector<const Row*>& rows, const InputRules& rules, const File& file) {
  std::string text;
  for (const Row* row : rows) {
    text += format_row(*row, rules);
    if (text.size() >= kWriteSize) file.write(std::exchange(text, {}));
  }
  file.write(text);
}

void run_job(const JobSpec& spec, const std::vector<std::string>& inputs, const std::optional<std::string>& folder,
             bool overwrite) {
  const Stopwatch watch;
  std::optional<StagedFolder> output;
  if (folder) output.emplace(*folder, overwrite, is_job_output_name, paths_read(inputs));
  std::string bad_lines;
  const Answer answer = compute_answer(spec.input, inputs, [&](const BadLine& line) {
    if (output) append_bad_line(line, bad_lines);
  });
  const auto parts = arrange(answer, spec);
  uint64_t lines_written = 0;
  for (uint32_t part = 0; part < parts.size(); ++part) {
    if (output) {
      write_part(parts[part], spec.input, output->create(part_name(part)));
    } else {
      write_part(parts[part], spec.input, File::standard_output());
    }
    lines_written += parts[part].size();
  }
  if (output) {
    if (!bad_lines.empty()) output->create("_bad-lines").write(bad_lines);
    output->create("_SUCCESS");
    output->commit();
  }
  summarise(answer, lines_written, watch.seconds());
}

}  // namespace millrace::reference
