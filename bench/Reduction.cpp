// How long a finding takes to reduce, and how much of its case is left. Each
// iteration reduces the next generated case that shows a bug of the linked
// MLIR.

#include "harness/campaign/CaseSource.h"
#include "harness/examine/Sandbox.h"
#include "harness/triage/Triage.h"

#include <benchmark/benchmark.h>

using namespace phifuzz;
using Clock = std::chrono::steady_clock;

namespace {

constexpr unsigned findingsPerRun = 25;
constexpr uint64_t maxCases = 20'000;

double median(std::vector<double> values) {
  llvm::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

/// The first case from `index` on that has a finding.
std::optional<Report> nextFinding(Sandbox &sandbox, const CaseSource &source,
                                  uint64_t &index) {
  while (index < maxCases) {
    Case testCase = source.generate(index++).testCase;
    auto outcome = llvm::expectedToOptional(sandbox.examine(testCase, {}));
    if (!outcome || outcome->findings.empty() || !testCase.invalid.empty())
      continue;
    const Finding &finding = outcome->findings.front();
    return Report{.finding = finding,
                  .testCase = testCase,
                  .ops = countCaseOps(sandbox, testCase, finding)};
  }
  return std::nullopt;
}

void reduction(benchmark::State &state, const char *generator) {
  llvm::ExitOnError orExit("reduction-bench: ");
  CaseSource source{.seed = 1, .options = {.size = unsigned(state.range(0))}};
  orExit(source.selectGenerators({generator}));
  std::unique_ptr<Sandbox> sandbox = orExit(Sandbox::create({}, {"none"}));

  std::vector<double> opsBefore;
  std::vector<double> opsAfter;
  std::vector<double> seconds;
  uint64_t index = 0;
  while (state.KeepRunning()) {
    std::optional<Report> found = nextFinding(*sandbox, source, index);
    if (!found) {
      state.SkipWithError("too few cases have a finding");
      break;
    }
    Clock::time_point start = Clock::now();
    Report reduced = triage(*sandbox, found->testCase, found->finding);
    seconds.push_back(
        std::chrono::duration<double>(Clock::now() - start).count());
    state.SetIterationTime(seconds.back());
    opsBefore.push_back(found->ops);
    opsAfter.push_back(reduced.ops);
  }
  state.counters["median_ops_before"] = median(opsBefore);
  state.counters["median_ops_after"] = median(opsAfter);
  state.counters["median_seconds"] = median(seconds);
}

void configure(benchmark::internal::Benchmark *benchmark) {
  benchmark->Iterations(findingsPerRun)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK_CAPTURE(reduction, kernel, "kernel")->Arg(200)->Apply(configure);
BENCHMARK_CAPTURE(reduction, cfg, "cfg")->Arg(100)->Apply(configure);
BENCHMARK_CAPTURE(reduction, loops, "loops")->Arg(100)->Apply(configure);
