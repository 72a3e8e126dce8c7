// The engine against the reference and the generator's digest, under settings drawn at random.
#include <filesystem>

#include "engine/base/error.h"
#include "engine/shuffle/partitioner.h"
#include "tests/engine/support.h"

namespace millrace::testing {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kOddBytes = "\0\0\001ab\x7f\x80\xff"sv;

Arguments random_shape(Dice& dice, const std::string& prefixes) {
  Arguments shape = dice.pick<Arguments>({{},
                                          {},
                                          {"--partitions", dice.pick({"2", "7", "300"})},
                                          {"--partitioner", "prefix:" + prefixes},
                                          {"--partitioner", "prefix", "--partitions", "8"}});
  if (dice.below(3) > 0) shape = shape + Arguments{"--sort", dice.pick({"key", "total", "total-asc"})};
  if (dice.below(3) == 0) shape = shape + Arguments{"--top", dice.pick({"1", "10", "700", "60000"})};
  return shape;
}

Arguments random_tuning(Dice& dice, size_t input_size) {
  const size_t split = std::max<size_t>(1, input_size / dice.pick({1, 3, 20, 300}));
  return Arguments{"--processes", dice.pick({"1", "2", "3"}), "--threads",    dice.pick({"1", "1", "2", "3"}),
                   "--combiner",  dice.pick({"on", "off"}),   "--split-size", std::to_string(split)} +
         dice.pick<Arguments>({{}, {}, {"--memory", "16M"}, {"--memory", "48M"}});
}

// Fields: two keys, a number that is not negative, any number, a text.
std::string odd_table(Dice& dice, size_t rows, size_t key_count) {
  const std::string stem = dice.text(40, kOddBytes);
  std::vector<std::string> keys;
  while (keys.size() < key_count) {
    const size_t shared = dice.below(500) == 0 ? 0 : dice.pick({0, 0, 7, 14, 23, 40});
    keys.push_back(stem.substr(0, shared) + dice.text(1 + dice.below(dice.below(100) == 0 ? 400 : 9), kOddBytes));
  }
  std::string table;
  for (size_t row = 0; row < rows; ++row) {
    const auto any = static_cast<int64_t>(dice.below(uint64_t{1} << dice.pick({1, 9, 17, 44})));
    table += keys[dice.below(dice.below(3) == 0 ? 2 : key_count)] + '\t' + dice.text(1, "xy") + '\t' +
             std::to_string(dice.below(dice.pick({2, 1000}))) + '\t' + std::to_string(dice.pick({any, -any})) + '\t' +
             dice.text(1 + dice.below(dice.pick({8, 8, 70})), "cd\xfe") + '\n';
  }
  return table;
}

Arguments random_job(Dice& dice) {
  Arguments columns;
  for (size_t count = dice.below(5); count > 0; --count) {
    columns = columns + dice.pick<Arguments>({{"--sum", "4"}, {"--sum", "3"}, {"--min", "4"}, {"--max", "4"}});
  }
  for (const Arguments& once : {Arguments{"--count"}, Arguments{"--list", "5"}}) {
    if (dice.below(2) == 0) columns = dice.below(2) == 0 ? once + columns : columns + once;
  }
  const Arguments group = Arguments{"group", "--key", dice.pick({"1", "1,2", "2,3,1"})} + columns;
  return dice.pick<Arguments>({{"flow", "--key", "1", "--up", "3", "--down", "3"},
                               {"access", "--key", "1"},
                               {"call", "--key", "1", "--caller", "5"},
                               group,
                               group,
                               group});
}

class Answers : public ::testing::Test {
 protected:
  std::string answer(const Arguments& command, bool to_folder, std::string_view input = "") const {
    std::filesystem::remove_all(out_);
    const Outcome outcome = run_millrace(to_folder ? command + Arguments{"-o", out_} : command, input);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return to_folder && outcome.status == 0 ? folder_text(out_) : outcome.out;
  }

  // Leaves the engine's output and statistics behind.
  void compare(const Arguments& job, const Arguments& tuning, bool to_folder, std::string_view input = "") const {
    SCOPED_TRACE(::testing::PrintToString(job + tuning));
    const std::string expected = answer(Arguments{"reference"} + job, to_folder, input);
    EXPECT_NE(expected, "");
    expect_same_text(answer(Arguments{"run", "--stats", stats_} + job + tuning, to_folder, input), expected);
    EXPECT_EQ(statistic(stats_, "replaced_workers"), 0) << "a retry hid a crash, or a sanitizer's finding";
  }

  TempFolder folder_;
  const std::string out_ = folder_ / "out";
  const std::string stats_ = folder_ / "stats.json";
  const Arguments plain_table_{"--separator", "tab", "--header", "0"};
};

TEST_F(Answers, OnDatasetsEqualTheReferenceAndTheDigest) {
  Dice dice(1);
  for (int round = 0; round < 24; ++round) {
    const std::string dataset = Arguments{"flow", "flow-short", "access", "call"}[round % 4];
    const std::string data = folder_ / std::to_string(round);
    const size_t rows = dice.pick({40, 3000, 25'000});
    generate(data, Arguments{dataset, "--rows", std::to_string(rows), "--seed", std::to_string(round), "--keys",
                             dice.pick({"3", "500", "1M"}), "--skew", dice.pick({"uniform", "zipf:1"}), "--files",
                             dice.pick({"1", "1", "5"})} +
                       dice.pick<Arguments>({{}, {}, {"--compress", "gz"}, {"--compress", "zst"}}));
    const Arguments shape = random_shape(dice, "13,1,137,2,15");
    compare(Arguments{dataset == "flow-short" ? "flow" : dataset, data} + shape, random_tuning(dice, rows * 20), true);
    EXPECT_EQ(statistic(stats_, "MAP_INPUT_RECORDS"), rows);
    const Outcome verdict = run_millrace(Arguments{"validate", out_, "--dataset", data} + shape);
    EXPECT_EQ(verdict.status, 0) << verdict.out << verdict.err;
  }
}

TEST_F(Answers, OnOddKeysEqualTheReference) {
  Dice dice(2);
  for (const auto& [rows, keys] : {std::pair{30, 20}, {2000, 2000}, {20'000, 50}, {20'000, 15'000}}) {
    const std::string table = odd_table(dice, rows, keys);
    const std::string path = folder_.write("table", table);
    for (int round = 0; round < 16; ++round) {
      const bool is_piped = dice.below(4) == 0;
      const Arguments job = random_job(dice) + Arguments{is_piped ? "-" : path} + plain_table_;
      const Arguments shape = random_shape(dice, "ab,\x80,a,\xff\xff,b\x01");
      const Arguments tuning = random_tuning(dice, table.size());
      compare(job + shape, tuning, dice.below(3) == 0, is_piped ? table : "");
    }
  }
}

TEST_F(Answers, ListsAndKeysOfEveryLengthSurvive) {
  Dice dice(3);
  std::string table;
  for (const size_t edge : {16, 32, 64, 255, 2048, 65'500, 65'534}) {
    for (size_t size = edge - 2; size <= edge + 2; ++size) {
      table +=
          fmt::format("{0}\t{1}\n{2}\t{1}\nall\t{1}\n{0}\tend\n", std::string(size, 'k'), dice.text(size, "ab"), size);
    }
  }
  table += "all\t" + std::string(3'000'000, 'z') + "\nall\tlast";
  const std::string path = folder_.write("table", table);
  for (int round = 0; round < 6; ++round) {
    const Arguments job = Arguments{"group", path, "--key", "1", "--list", "2", "--count"} + plain_table_;
    const Arguments shape = random_shape(dice, "a,k");
    compare(job + shape, random_tuning(dice, table.size()), round % 2 == 0);
  }
}

TEST_F(Answers, KeysThatShareAPrefixAreSortedOrCollideComeOutRight) {
  std::string table;
  for (int i = 0; i < 1 << 13; ++i) {
    std::string colliding;  // "Aa" and "BB" have the same Hadoop hash
    for (int bit = 0; bit < 13; ++bit) colliding += (i >> bit) % 2 == 0 ? "Aa" : "BB";
    table += fmt::format("{}\n{:p>200}\n{:08}\n{}\n", colliding, i, i, std::string(1 + i % 300, 's'));
  }
  const Arguments job{"access", folder_.write("table", table), "--key", "1", "--partitions", "7"};
  compare(job + plain_table_, {}, false);
}

TEST_F(Answers, SpillingChangesNothing) {
  const std::string flow = generate(folder_ / "flow", {"flow-short", "--rows", "200k", "--keys", "10M"});
  const std::string call = generate(folder_ / "call", {"call", "--rows", "400k"});
  for (const Arguments& job : {Arguments{"flow", flow, "--sort", "total", "--top", "150k"}, {"call", call}}) {
    compare(job, {"--memory", "16M"}, job.front() == "flow");
    EXPECT_GT(statistic(stats_, "spilled_bytes"), 0);
  }
}

TEST_F(Answers, ListsStayInOrderWhenABucketIsReducedInPasses) {
  // So small an archive gets one bucket, whose keys then outgrow the table.
  std::string table;
  for (int i = 0; i < 6000; ++i) table += fmt::format("{:x>3000}\t{}\n", i % 3000, i / 3000);
  const std::string path = folder_.write("table.zst", run_command({"zstd"}, table).out);
  compare(Arguments{"call", path, "--key", "1", "--caller", "2"} + plain_table_, {"--memory", "16M"}, false);
}

TEST_F(Answers, ASumMayOverflowOnTheWayButNotAtTheEnd) {
  std::string table;
  for (const char* sign : {"", "-"}) {
    for (int i = 0; i < 50; ++i) table += fmt::format("k\t{}9223372036854775807\n", sign);
  }
  for (const char* combiner : {"on", "off"}) {
    const Arguments sum{"run", "group", "-", "--key", "1", "--sum", "2", "--split-size", "200", "--combiner", combiner};
    EXPECT_EQ(run_millrace(sum, table + "k\t-5\n").out, "k\t-5\n");
    const Outcome past = run_millrace(sum, table + "k\t9223372036854775807\nk\t1\n");
    EXPECT_EQ(past.status, 2);
    EXPECT_THAT(past.err, HasSubstr("key 'k'"));
  }
}

TEST_F(Answers, CountersDescribeTheJob) {
  const std::string input = "13700000001\t1\t2\n13800000002\t3\t4\n\n13700000001\tx\t2\n13700000001\t5\t6\n";
  const Outcome outcome =
      run_millrace({"run", "flow", "-", "--bad-lines", "skip", "--partitioner", "prefix", "--stats", stats_}, input);
  ASSERT_EQ(outcome.out, "13700000001\t6\t8\t14\n13800000002\t3\t4\t7\n");
  const std::map<std::string, uint64_t> expected{{"BYTES_READ", input.size()},
                                                 {"MAP_INPUT_RECORDS", 4},
                                                 {"LINESKIP", 1},
                                                 {"MAP_OUTPUT_RECORDS", 3},
                                                 {"COMBINE_INPUT_RECORDS", 3},
                                                 {"COMBINE_OUTPUT_RECORDS", 2},
                                                 {"REDUCE_INPUT_GROUPS", 2},
                                                 {"REDUCE_OUTPUT_RECORDS", 2},
                                                 {"BYTES_WRITTEN", outcome.out.size()},
                                                 {"retries", 0}};
  for (const auto& [name, value] : expected) EXPECT_EQ(statistic(stats_, name), value) << name;
  EXPECT_THAT(read_file(stats_), HasSubstr("\"records_per_partition\": [0, 0, 0, 1, 1, 0]"));
}

TEST(HadoopHash, TakesSignedBytesAndWraps) {
  Dice dice(4);
  for (size_t size = 0; size < 40; ++size) {
    const std::string key = dice.text(size, kOddBytes);
    uint32_t expected = 1;
    for (const char byte : key) expected = 31 * expected + static_cast<int8_t>(byte);
    EXPECT_EQ(hadoop_hash(key), expected);
  }
  EXPECT_EQ(hadoop_hash("\xff"), 30);
}

}  // namespace
}  // namespace millrace::testing
