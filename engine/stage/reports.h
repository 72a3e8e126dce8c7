#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/wire.h"
#include "engine/stage/frames.h"

namespace millrace::stage {

// One report for each of `count` tasks, by index, from stdin.
template <typename Report>
std::vector<Report> read_reports(uint32_t count) {
  std::vector<std::optional<Report>> found(count);
  for (FrameReader frames; frames.next();) {
    auto report = decode<Report>(frames.payload());
    found.at(report.index) = std::move(report);
  }
  std::vector<Report> reports;
  for (auto& report : found) {
    if (!report) fail("task {} has not reported, so nothing is written; run the job again", reports.size());
    reports.push_back(std::move(*report));
  }
  return reports;
}

}  // namespace millrace::stage
