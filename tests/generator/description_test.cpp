#include <fmt/format.h>

#include "engine/base/error.h"
#include "tests/generator/support.h"

namespace millrace::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

void expect_refusal(const std::string& toml, const std::string& message, const std::string& options = "") {
  EXPECT_THAT([&] { generated_from(toml, options); }, ThrowsMessage<Error>(HasSubstr(message))) << toml;
}

TEST(Description, MistakesAreReportedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"type = ", ":3: this is not valid TOML"},
      {"", ":1: column lacks the setting 'type'"},
      {"type = 'float'", ":3: type must be one of sequence,"},
      {"type = 'sequence'\nstep = '1'", ":4: step must be a whole number"},
      {"type = 'sequence'\nstpe = 1", ":4: there is no setting 'stpe'"},
      {"type = 'sequence'\nstep = 1_000_000_000_000_000_000", ":1: over 10,000 rows, this sequence outgrows"},
      {"type = 'sequence'\nempty = 30", ":4: empty is a share"},
      {"type = 'sequence'\n[[column]]\nname = 'a'\ntype = 'key'", ":5: the name 'a' is empty or taken"},
      {"type = 'integer'\nmin = 5\nmax = 4", ":5: max is below min"},
      {"type = 'integer'\nmax = 5\nmean = 4", ":5: mean needs distribution = \"normal\""},
      {"type = 'integer'\ndistribution = 'normal'\nmean = 4\ndeviation = nan", ":6: deviation must be"},
      {"type = 'integer'\ndistribution = 'normal'\nmean = 4\ndeviation = 1\nmin = 99", ":1: next to no value"},
      {"type = 'timestamp'\nstart = '2024-01-01'", ":4: start must be a date"},
      {"type = 'timestamp'\nstart = 2024-01-01\nstep = 5", ":5: step must be a whole number with a unit"},
      {"type = 'timestamp'\nstart = 2024-01-01\nformat = '%Q'", ":5: %Q is no time code"},
      {"type = 'timestamp'\nstart = 9999-01-01\nstep = '1d'", ":1: over 10,000 rows, this time passes"},
      {"type = 'choice'\nvalues = []", ":4: values needs at least one item"},
      {"type = 'choice'\nvalues = [1, 2]\nweights = [1]", ":5: this is 1 weight for 2 values"},
      {"type = 'choice'\nvalues = ['a',\n\"b\\n\"]", ":5: 'b\\n' holds a line end"},
      {"type = 'key'", ":1: a key needs either"},
      {"type = 'key'\npattern = '##'\ncount = 101", ":5: count must be from 1 to 100"},
      {"type = 'key'\npattern = '##'\nskew = 'zipf'", ":5: a skew is"},
      {"type = 'mix'\nparts = [\n{ type = 'text', value = '', weight = 0 }]", ":5: weight must be above 0"},
      {"type = 'sequence'\n[job]\nkey = 'b'", ":5: there is no column named 'b'"},
      {"type = 'sequence'\n[job]\nname = 'flow'\nkey = 'a'", ":4: the flow job takes one key and two sums"},
  };
  for (const auto& [settings, message] : mistakes) {
    expect_refusal("[[column]]\nname = 'a'\n" + settings + "\n", "mine.toml" + message);
  }
  expect_refusal("", "mine.toml:1: the description lacks the setting 'column'");
  expect_refusal("version = 2\nnew = 1", "mine.toml:1: this millrace reads descriptions up to version 1");
  expect_refusal("\nseparator = ', '", "mine.toml:2: separator must be");
}

// A column `a` with the given settings, then a sequence `n`.
std::string with_job(const std::string& column, const std::string& job, char separator = ',') {
  return fmt::format(
      "separator = '{}'\ncolumn = [{{ name = 'a', {} }}, {{ name = 'n', type = 'sequence' }}]\n[job]\n{}", separator,
      column, job);
}

TEST(Job, IsRefusedWhereItCouldMisreadARow) {
  expect_refusal(with_job("type = 'sequence', empty = 0.1", "key = 'a'"), ":4: the job cannot use the column 'a'");
  expect_refusal(with_job("type = 'choice', values = ['x', '']", "key = 'n'\nlist = 'a'"), "can be empty");
  expect_refusal(with_job("type = 'sequence', suffix = 'g'", "key = 'n'\nsums = ['a']"), "plain whole numbers");
  expect_refusal(with_job("type = 'sequence', suffix = ' '", "key = 'a'"), "start or end with a blank");
  expect_refusal(with_job("type = 'text', value = \"a\\tb\"", "key = 'a'"), "can hold a tab");
  expect_refusal(with_job("type = 'text', value = 'a|b'", "key = 'n'\nlist = 'a'"), "can hold a bar");
  expect_refusal(with_job("type = 'text', value = 'a b'", "key = 'a'", ' '), "can be quoted");
  expect_refusal(with_job("type = 'text', value = 'a b'", "key = 'n'", ' '), "can shift");
  expect_refusal(with_job("type = 'sequence', empty = 0.1", "key = 'n'", ' '), "can shift");
  expect_refusal(with_job("type = 'text', value = 'a,b', quote = 'never'", "key = 'n'"), "can shift");
  expect_refusal(with_job("type = 'sequence', start = -1", "name = 'flow'\nkey = 'n'\nsums = ['a', 'n']"), "negative");
  expect_refusal(with_job("type = 'sequence'", "key = 'a'", ' '), "accepts any line", "--bad-lines 1%");
}

TEST(Job, NamesTheWordsThatRunIt) {
  const auto words = [](const std::string& dataset) {
    return fmt::to_string(fmt::join(generator::plan_dataset(dataset).job.value().words, " "));
  };
  const TempFolder temp;
  EXPECT_EQ(words("flow-short"), "flow");
  EXPECT_EQ(words("apache"), "access");
  EXPECT_EQ(words(source_path("docs/examples/orders.toml")), "group --separator , --header 1 --key 3 --count --sum 5");
  EXPECT_EQ(words(temp.write("edited.toml", generator::read_description("flow") + "# edited")),
            "flow --separator tab --header 0 --key 2 --up 9 --down 10");
}

TEST(Job, DigestIsProofOnlyIfNoKeyCanVanish) {
  const auto is_proof = [](const std::string& job) {
    return generated_from(with_job("type = 'integer', max = 9", job), "--rows 5").manifest.job.value().digest_is_proof;
  };
  EXPECT_FALSE(is_proof("key = 'n'"));
  EXPECT_FALSE(is_proof("key = 'n'\nsums = ['a']"));
  EXPECT_TRUE(is_proof("key = 'a'\nsums = ['a', 'n']"));
  EXPECT_TRUE(is_proof("key = 'n'\nsums = ['a']\ncount = true"));
  EXPECT_TRUE(is_proof("key = 'n'\nlist = 'a'"));
}

TEST(Options, MistakesAreRefusedBeforeAnyRow) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"flwo", "there is no dataset 'flwo'; give flow, "},
      {"flow --rows 1 --size 1MB", "give one of them"},
      {"flow --keys 0", "--keys must be at least 1"},
      {"call --keys 101M", "past the limit of 100,000,000"},
      {"flow --skew zipf:0", "above 0"},
      {"flow --skew hot:5000:0.5", "raise --keys"},
      {"flow --skew hot:5:2", "from 0 to 1"},
      {"flow --shard 0/4", "I from 1 to N"},
      {"flow --bad-lines 5", "a share from 0 to 1"},
      {"flow --files 2", "give one with -o"},
      {"flow --compress xz", "gz or zst"},
  };
  for (const auto& [options, message] : mistakes) {
    const Outcome outcome = run_millrace(words_of("generate " + options));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  const std::string keyless = "column = [{ name = 'n', type = 'sequence' }]";
  expect_refusal(keyless, "this dataset has none", "--keys 5");
  expect_refusal(keyless, "needs a [job]", "--bad-lines 1%");
}

}  // namespace
}  // namespace millrace::testing
