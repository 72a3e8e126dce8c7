#pragma once

#include <string>
#include <vector>

#include "bench/report/results.h"
#include "engine/base/file.h"

namespace millrace::bench {

// A sweep's -o folder, which one sweep at a time may hold. Unlike a job's output it is filled in place, so that
// what was measured survives any ending.
class ResultsFolder {
 public:
  // Throws unless the folder is new or empty or, with `may_hold_sweep`, holds an earlier sweep's files and no other.
  ResultsFolder(const std::string& path, bool may_hold_sweep, const std::vector<std::string>& inputs);
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;
  ~ResultsFolder();

  bool has_results() const;
  // For generated data and outputs; removed at the end.
  const std::string& work() const { return work_; }

  // Reports drawn from earlier results go at the same time.
  void save(const Results& results) const;

 private:
  void check_contents(bool may_hold_sweep) const;

  std::string path_;
  std::string work_;
  bool was_made_;
  File lock_;
};

}  // namespace millrace::bench
