#include "core/Errors.h"
#include "generators/Choices.h"
#include "harness/timing/BenchmarkJson.h"
#include "harness/timing/Tables.h"

#include <gmock/gmock.h>

#include <cmath>

using testing::HasSubstr;

namespace phifuzz::timing {
namespace {

Series seriesOf(const std::vector<double> &times) {
  Series series;
  for (double time : times)
    series.samples.push_back({time, time});
  return series;
}

/// Five samples around `time`, each off by up to `noise` of it.
Series around(double time, double noise, Choices &random) {
  std::vector<double> times(5);
  for (double &each : times)
    each = time * (1 + noise * random.between(-1000, 1000) / 1000);
  return seriesOf(times);
}

Growth growthOf(double (*cost)(double), double noise = 0.05) {
  Choices random(1);
  std::map<unsigned, Series> bySize;
  for (unsigned size : {200, 800, 3200})
    bySize[size] = around(cost(size), noise, random);
  return *fitGrowth(bySize, 1);
}

/// Its times are in units of `unit` nanoseconds.
Timings runOf(std::vector<double> times, double machine = 100,
              double unit = 1e4) {
  for (double &time : times)
    time *= unit;
  return {.toolchain = "MLIR 1",
          .calibration = seriesOf({machine}),
          .benchmarks = {{"cse/loops", {{40, seriesOf(times)}}}}};
}

Change::Verdict verdictOn(const Timings &before, const Timings &after) {
  return compare(before, after).changes.at(0).verdict;
}

TEST(Estimate, IgnoresOneDisturbedSample) {
  Estimate time =
      estimate(seriesOf({1000, 1010, 990, 1020, 9000}), &Sample::cpu, 1);
  EXPECT_EQ(time.median, 1010);
  EXPECT_NEAR(time.noise, 0.0147, 0.0001);
}

TEST(Estimate, IsNoFinerThanItsClock) {
  EXPECT_EQ(estimate(seriesOf({200, 200, 200}), &Sample::cpu, 100).noise, 0.5);
  EXPECT_EQ(estimate(seriesOf({0, 0, 0}), &Sample::cpu, 100).median, 100);
}

TEST(Growth, FindsTheExponent) {
  EXPECT_NEAR(growthOf([](double n) { return 50 * n; }).exponent, 1, 0.06);
  EXPECT_NEAR(growthOf([](double n) { return n * n; }).exponent, 2, 0.06);
}

TEST(Growth, FlagsASquareEvenBehindAFixedCost) {
  EXPECT_TRUE(growthOf([](double n) {
                return 2e5 + 100 * n + n * n;
              }).isFasterThanProgram);
}

TEST(Growth, AllowsSorting) {
  EXPECT_FALSE(growthOf([](double n) {
                 return 50 * n * std::log(n);
               }).isFasterThanProgram);
}

TEST(Growth, FlagsNothingThatNoiseExplains) {
  std::map<unsigned, Series> bySize = {{800, seriesOf({3e5, 10e5, 17e5})},
                                       {3200, seriesOf({4e6, 9e6, 14e6})}};
  EXPECT_GT(fitGrowth(bySize, 1)->exponent, 1.5);
  EXPECT_FALSE(fitGrowth(bySize, 1)->isFasterThanProgram);
}

TEST(Growth, NeedsTwoSizesAndRepetitions) {
  std::map<unsigned, Series> bySize = {{40, seriesOf({1e3})}};
  EXPECT_FALSE(fitGrowth(bySize, 1));
  bySize[80] = seriesOf({1e7});
  EXPECT_FALSE(fitGrowth(bySize, 1)->isFasterThanProgram);
}

TEST(Compare, FlagsAChangeInEitherDirection) {
  Timings quick = runOf({1000, 1010, 990});
  Timings slow = runOf({1500, 1490, 1520});
  EXPECT_EQ(verdictOn(quick, slow), Change::Slower);
  EXPECT_EQ(verdictOn(slow, quick), Change::Faster);
  EXPECT_EQ(compare(quick, slow).changes[0].share(), 0.5);
}

TEST(Compare, FlagsNothingThatNoiseOrTheMachineExplains) {
  Timings quick = runOf({1000, 1010, 990});
  EXPECT_EQ(verdictOn(quick, runOf({1100, 1500, 1900})), Change::Same);
  EXPECT_EQ(verdictOn(quick, runOf({1500, 1490, 1520}, 150)), Change::Same);
  EXPECT_EQ(verdictOn(quick, runOf({5000})), Change::Same);
  EXPECT_EQ(
      verdictOn(runOf({30, 31, 32}, 100, 1e3), runOf({90, 91, 92}, 100, 1e3)),
      Change::Same);
}

TEST(Compare, OneDisturbedSampleHidesNoChange) {
  Timings quick = runOf({1000, 1020, 980, 1010, 1900});
  Timings slow = runOf({1300, 1330, 1270, 1320, 1290});
  EXPECT_EQ(verdictOn(quick, slow), Change::Slower);
  EXPECT_EQ(verdictOn(slow, quick), Change::Faster);
}

TEST(Compare, AChangeBeyondItsNoiseIsNeverSaidToBeWithinIt) {
  auto expectDoubt = [](const Timings &before, const Timings &after,
                        const std::string &words, const std::string &name) {
    Comparison comparison = compare(before, after);
    std::string table;
    llvm::raw_string_ostream stream(table);
    printComparison(stream, comparison, after);
    EXPECT_THAT(table, HasSubstr(words));
    EXPECT_THAT(table, HasSubstr("1 undecided, 0 within their noise"));
    EXPECT_THAT(formatJson(after, comparison),
                HasSubstr("\"doubt\": \"" + name));
  };
  Timings quick = runOf({1000, 1020, 980});
  Timings slow = runOf({1300, 1330, 1270});
  expectDoubt(quick, runOf({1300}), "slower? too few", "few-samples");
  expectDoubt(runOf({100, 102, 98}), runOf({130, 133, 127}),
              "slower? too short", "too-short");
  expectDoubt(slow, runOf({1000, 980, 1900}), "faster? the samples overlap",
              "overlap");
  expectDoubt(quick, runOf({1300, 1330, 1270}, 120), "slower? the machine",
              "machine");
}

TEST(Compare, FlagsNoneOfManyRepeats) {
  Choices random(1);
  Timings before = runOf({1});
  Timings after = before;
  for (unsigned size = 1; size <= 500; ++size)
    for (Timings *run : {&before, &after})
      run->benchmarks["cse/loops"][size] = around(1e8, 0.08, random);
  for (const Change &change : compare(before, after).changes)
    EXPECT_EQ(change.verdict, Change::Same) << change.size;
}

TEST(Json, ReadsBackWhatItWrites) {
  Timings run = runOf({1000, 1010.5, 990});
  run.skipped["\"odd\"/calls"] = "it crashes";
  run.hasCpuClock = false;
  std::string text = formatJson(run, std::nullopt);
  EXPECT_EQ(formatJson(llvm::cantFail(parseJson(text, "run.json")), {}), text);
}

TEST(Json, NamesWhatIsWrongWithAFile) {
  auto problemWith = [](llvm::StringRef from, llvm::StringRef to) {
    std::string text = formatJson(runOf({1000}), std::nullopt);
    text.replace(text.find(from), from.size(), to);
    Problem problem = takeProblem(parseJson(text, "run.json").takeError());
    EXPECT_EQ(problem.status, ExitBadInput);
    return problem.message;
  };
  EXPECT_THAT(problemWith("{", "["), HasSubstr("run.json: it is not JSON"));
  EXPECT_THAT(problemWith("phifuzz_format", "x"), HasSubstr("did not write"));
  EXPECT_THAT(problemWith("format\": ", "format\": 9"), HasSubstr("newer"));
  EXPECT_THAT(problemWith("workload_version\": ", "workload_version\": 9"),
              HasSubstr("other workloads"));
  EXPECT_THAT(problemWith("cpu_time\": ", "cpu_time\": -"),
              HasSubstr("negative"));
  EXPECT_THAT(problemWith("real_time", "x"), HasSubstr("real_time"));
}

} // namespace
} // namespace phifuzz::timing
