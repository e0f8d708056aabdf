// How long a finding takes to reduce, and how much of its case is left. Each
// iteration reduces the next generated case that shows a bug of the linked
// MLIR.

#include "bench/Workload.h"
#include "harness/store/Summary.h"
#include "harness/triage/Triage.h"

namespace phifuzz::bench {
namespace {

/// A reduction is worth this many of a round's cases.
constexpr unsigned casesPerFinding = 8;
constexpr uint64_t maxCases = 20'000;

double median(std::vector<double> values) {
  llvm::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

/// The first case from `index` on that has a finding.
std::optional<Report> nextFinding(Assessor &assessor, const CaseSource &source,
                                  uint64_t &index) {
  while (index < maxCases) {
    Case testCase = source.generate(index++).testCase;
    auto outcome = llvm::expectedToOptional(assessor.assess(testCase, {}));
    if (!outcome || outcome->findings.empty() || !testCase.invalid.empty())
      continue;
    const Finding &finding = outcome->findings.front();
    return Report{.finding = finding,
                  .testCase = testCase,
                  .ops = countCaseOps(assessor.sandbox, testCase, finding)};
  }
  return std::nullopt;
}

void timeReduction(benchmark::State &state, Sandbox &sandbox,
                   const CaseSource &source) {
  std::vector<double> opsBefore;
  std::vector<double> opsAfter;
  std::vector<double> seconds;
  uint64_t index = 0;
  Assessor assessor(sandbox);
  while (state.KeepRunning()) {
    std::optional<Report> found = nextFinding(assessor, source, index);
    if (!found) {
      state.SkipWithError("too few cases have a finding");
      break;
    }
    sandbox.rest();
    Stopwatch stopwatch;
    Report reduced = triage(assessor, found->testCase, found->finding);
    sandbox.rest();
    seconds.push_back(stopwatch.cpuSeconds());
    state.SetIterationTime(seconds.back());
    opsBefore.push_back(found->ops);
    opsAfter.push_back(reduced.ops);
  }
  state.counters["median_ops_before"] = median(opsBefore);
  state.counters["median_ops_after"] = median(opsAfter);
  state.counters["median_seconds"] = median(seconds);
}

} // namespace

void addReductions(Workload &workload) {
  const std::pair<llvm::StringRef, unsigned> sizes[] = {
      {"kernel", 200}, {"cfg", 100}, {"loops", 100}};
  for (auto [generator, size] : sizes)
    add("reduce/" + generator, [=, &workload](benchmark::State &state) {
      timeReduction(state, workload.sandbox(), sourceOf(generator, size));
    })->Iterations(llvm::divideCeil(workload.cases, casesPerFinding));
}

} // namespace phifuzz::bench
