#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bench/report/results.h"
#include "engine/base/file.h"
#include "tests/support/process.h"
#include "tests/support/temp_folder.h"

namespace millrace::bench {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using testing::Outcome;
using testing::run_millrace;
using testing::TempFolder;

Setting timed(const std::string& workload, const std::string& contender, double seconds, Axes axes = {}) {
  Setting setting;
  setting.workload = workload;
  setting.contender = contender;
  setting.is_millrace = contender == "millrace";
  setting.axes = std::move(axes);
  setting.command = {contender};
  setting.data = {"some data", 1000, 1'000'000, "abc"};
  setting.status = Status::ok;
  for (const double noise : {1.0, 1.004, 0.996, 1.002, 0.998}) {
    setting.samples.push_back({0, seconds * noise, seconds, seconds * (setting.is_millrace ? 2 : 1), 0, {}});
    if (setting.is_millrace) setting.samples.back().phase_seconds = {{"map", seconds / 2}, {"reduce", seconds / 4}};
  }
  if (setting.is_millrace) setting.records_per_partition = {5, 7, 2};
  return setting;
}

Results results_of(std::vector<Setting> settings) {
  Results results;
  results.finished = true;
  results.machine = {"a processor", 2, 1 << 30, "Linux"};
  results.settings = std::move(settings);
  return results;
}

Results grid() {
  Results results = results_of({});
  for (const int processes : {1, 2}) {
    for (const int threads : {1, 2}) {
      for (const int parts : {1, 6}) {
        const Axes axes{{"processes", std::to_string(processes)},
                        {"threads", std::to_string(threads)},
                        {"partitions", std::to_string(parts)}};
        results.settings.push_back(timed("flow", "millrace", (parts == 1 ? 1 : 2) / (processes == 2 ? 1.6 : 1), axes));
      }
    }
  }
  return results;
}

Outcome report(const Results& results, const TempFolder& folder) {
  save_results(results, folder.path());
  return run_millrace({"report", folder.path()});
}

Outcome compare(const Results& before, const Results& after, const std::string& threshold = "5%") {
  const TempFolder old_folder;
  const TempFolder new_folder;
  save_results(before, old_folder.path());
  save_results(after, new_folder.path());
  return run_millrace({"compare", old_folder.path(), new_folder.path(), "--threshold", threshold});
}

TEST(Report, NamesTheBestSettingAndThoseLevelWithIt) {
  const TempFolder folder;
  const Outcome outcome = report(grid(), folder);
  EXPECT_THAT(outcome.out, HasSubstr("the fastest is processes=2 threads=1 partitions=1: 625 ms (1.6 MB/s). "
                                     "These samples cannot tell it apart from: processes=2 threads=2 partitions=1.\n"));
  const std::string csv = read_file(folder / "results.csv");
  EXPECT_THAT(csv, HasSubstr("\nflow,millrace,2,1,1,,,1000,,,ok,0.625000,"));
  EXPECT_THAT(csv, HasSubstr(",1.600,0.800,no,"));
  EXPECT_THAT(csv, HasSubstr(",1.600,0.400,yes,"));
}

TEST(Report, WeighsMillraceAgainstTheFastestOtherContender) {
  const TempFolder folder;
  const Results results = results_of({timed("a", "millrace", 1), timed("a", "x", 9), timed("a", "y", 2),
                                      timed("b", "millrace", 1), timed("b", "x", 8), timed("b", "y", 30)});
  EXPECT_THAT(report(results, folder).out,
              HasSubstr("Millrace is 4.00x as fast as the fastest other contender, as the geometric mean of 2 "
                        "workloads (2.00x to 8.00x); 2.00x on first runs."));
}

TEST(Report, WarnsOfAnUnsteadyMachine) {
  const TempFolder folder;
  Results results = grid();
  results.probe_seconds = {1, 1, 1, 1, 1, 1, 1, 1, 1, 3};
  EXPECT_THAT(report(results, folder).out, Not(HasSubstr("unsteady")));
  results.probe_seconds = {1, 2, 1, 2, 1, 2, 1, 1, 1, 3};
  EXPECT_THAT(report(results, folder).out, HasSubstr("unsteady: fixed work took from 1.00 s to 2.00 s"));
}

TEST(Report, RefusesDamagedAndNewerResults) {
  const TempFolder folder;
  Results results = grid();
  results.settings.front().samples.front().seconds = -1;
  EXPECT_THAT(report(results, folder).err, HasSubstr("results.json is damaged"));
  for (const char* text : {"", "[1", "{\"format_version\": 1}"}) {
    folder.write("results.json", text);
    EXPECT_THAT(run_millrace({"report", folder.path()}).err, HasSubstr("results.json is damaged"));
  }
  folder.write("results.json", "{\"format_version\": 2}");
  EXPECT_THAT(run_millrace({"report", folder.path()}).err, HasSubstr("use a newer Millrace"));
}

// Appended to the page: says what the browser made of it.
constexpr std::string_view kInspector = R"(<script>
const colouredPixels = (canvas) => {
  const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return pixels.filter((red, i) => i % 4 === 0 && pixels[i + 2] > red + 100).length;
};
const drawn = [...document.querySelectorAll("figure")].filter((f) => colouredPixels(f.querySelector("canvas")) > 200);
document.body.textContent = drawn.map((figure) => figure.querySelector("figcaption").textContent).join(";") +
  ` images=${document.images.length} scripts=${document.scripts.length}` +
  ` requests=${performance.getEntriesByType("resource").length} label=${Chart.instances[0].data.labels.at(-1)}`;
</script>)";

TEST(Report, DrawsItsChartsInABrowserAndKeepsHostileNamesAsText) {
  const std::string name = "=1+1,\"'></script><img src=x>|*b*[l](u)";
  const TempFolder folder;
  Results results = grid();
  results.title = name;
  results.settings.push_back(timed("flow", name, 3));
  ASSERT_EQ(report(results, folder).status, 0);
  EXPECT_THAT(read_file(folder / "results.csv"), HasSubstr("\nflow,\"'=1+1,\"\"'>"));
  EXPECT_THAT(read_file(folder / "report.md"), HasSubstr("&lt;img src=x&gt;\\|\\*b\\*\\[l\\](u)"));
  EXPECT_THAT(read_file(folder / "report.md"), Not(HasSubstr("<img")));

  const std::string page = folder.write("page.html", read_file(folder / "report.html") + std::string(kInspector));
  const Outcome browser = testing::run_command({testing::source_path("bench/report/browser"), "--dump-dom", page});
  ASSERT_EQ(browser.status, 0) << browser.err;
  EXPECT_THAT(browser.out,
              HasSubstr(">flow: contenders side by side;flow: throughput against workers;flow: processes against "
                        "threads;flow: time against partitions;flow: time by phase;flow: records per partition, of 3 "
                        "images=0 scripts=3 requests=0 label==1+1,\"'&gt;&lt;/script&gt;&lt;img src=x&gt;|*b*[l](u)<"));
}

TEST(Compare, FailsOnlyOnASlowdownPastTheThreshold) {
  const Results before = results_of({timed("flow", "millrace", 1)});
  const auto taking = [](double seconds) { return results_of({timed("flow", "millrace", seconds)}); };
  EXPECT_THAT(compare(before, taking(1.01)).out, HasSubstr("No regression shown at a threshold of 5%: 1 same."));
  EXPECT_THAT(compare(before, taking(1.05)).out, HasSubstr("1 inconclusive"));
  EXPECT_THAT(compare(before, taking(0.8)).out, HasSubstr("1 faster"));
  EXPECT_EQ(compare(before, taking(0.8)).status, 0);
  EXPECT_EQ(compare(before, taking(1.2)).status, 1);
  EXPECT_EQ(compare(before, taking(1.2), "30%").status, 0);
}

TEST(Compare, FailsIfASettingIsNoLongerOk) {
  Results after = grid();
  after.settings.back().status = Status::missing;
  after.settings.back().samples.clear();
  EXPECT_EQ(compare(grid(), after).status, 1);
  EXPECT_EQ(compare(after, grid()).status, 0);
}

TEST(Compare, SaysWhatElseDiffers) {
  Results after = grid();
  after.machine.cores = 8;
  after.settings.pop_back();
  after.settings.back().data.checksum = "other";
  const std::string out = compare(grid(), after).out;
  EXPECT_THAT(out, HasSubstr("The machines differ"));
  EXPECT_THAT(out, HasSubstr("The datasets differ"));
  EXPECT_THAT(out, HasSubstr("1 setting only in the old sweep"));
  EXPECT_EQ(compare(grid(), results_of({timed("call", "millrace", 1)})).status, 2);
}

}  // namespace
}  // namespace millrace::bench
