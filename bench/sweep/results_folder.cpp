#include "bench/sweep/results_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "bench/report/report.h"
#include "bench/sweep/files.h"
#include "engine/base/error.h"

namespace millrace::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWorkName = "millrace-work";

bool is_kept_name(std::string_view name) { return name == kResultsName || std::ranges::count(kReportNames, name) > 0; }

// What a killed sweep can leave: its work folder, and replace_file's NAME.PID.tmp.
bool is_leftover(const fs::directory_entry& entry) {
  const fs::path& path = entry.path();
  if (path.filename() == kWorkName) return fs::is_directory(entry.symlink_status());
  return path.extension() == ".tmp" && is_kept_name(path.stem().stem().string()) &&
         path.stem().extension().string().find_last_not_of("0123456789") == 0;
}

}  // namespace

ResultsFolder::ResultsFolder(const std::string& path, bool may_hold_sweep, const std::vector<std::string>& inputs)
    : path_(path), work_(fmt::format("{}/{}", resolve_path(path), kWorkName)), was_made_(!exists(path)) {
  for (const std::string& input : inputs) {
    if (is_within(input, path) || is_within(path, input)) {
      fail("{} and the input {} overlap; choose another folder for -o", escape(path), escape(input));
    }
  }
  make_folder(path);
  lock_ = File::open(path, O_RDONLY | O_DIRECTORY);
  if (flock(lock_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) fail_system("lock", path);
    fail("another sweep is writing {}; wait for it, or choose another name", escape(path));
  }
  check_contents(may_hold_sweep);
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (is_leftover(entry)) remove_tree(entry.path());
  }
  make_folder(work_);
}

ResultsFolder::~ResultsFolder() {
  std::error_code ignored;
  fs::remove_all(work_, ignored);
  if (was_made_) rmdir(path_.c_str());  // succeeds only if nothing was saved
}

bool ResultsFolder::has_results() const { return exists(fs::path(path_) / kResultsName); }

void ResultsFolder::check_contents(bool may_hold_sweep) const {
  // Other programs write files called results.json and report.md too.
  const bool is_sweep =
      has_results() && read_file(fs::path(path_) / kResultsName).find("\"plan_checksum\"") != std::string::npos;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename();
    if (is_leftover(entry)) continue;
    if (!may_hold_sweep) {
      fail("{} already exists; choose another name, go on with --resume, or replace it with --overwrite",
           escape(path_));
    }
    if (!is_sweep || !is_kept_name(name) || !fs::is_regular_file(entry.symlink_status())) {
      fail("{} holds {}, which is no sweep's file; move it, or choose another name", escape(path_), quote(name));
    }
  }
}

void ResultsFolder::save(const Results& results) const {
  for (const std::string_view name : kReportNames) remove_tree(fs::path(path_) / name);
  save_results(results, path_);
}

}  // namespace millrace::bench
