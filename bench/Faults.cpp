// The time until a planted fault shows: until a case has a finding with the
// fault, and none without. The cases are drawn with no steering and no
// feedback, so the time follows the generator and the oracles alone.

#include "bench/Workload.h"
#include "harness/faults/Fault.h"
#include "harness/store/Summary.h"

namespace phifuzz::bench {

static constexpr uint64_t maxCases = 20'000;

static bool hasFinding(Sandbox &sandbox, const Case &testCase) {
  auto outcome = llvm::expectedToOptional(sandbox.examine(testCase, {}));
  return outcome && !outcome->findings.empty();
}

static void timeDetection(benchmark::State &state, const Fault &fault,
                          Sandbox &stock) {
  std::unique_ptr<Sandbox> faulty =
      orExit(Sandbox::create({.plant = fault.name.str()}, {"none"}));
  CaseSource source = sourceOf(fault.generator, GeneratorOptions().size);
  while (state.KeepRunning()) {
    Stopwatch stopwatch;
    uint64_t cases = 0;
    bool shows = false;
    while (!shows && cases < maxCases) {
      Case testCase = source.generate(cases++).testCase;
      // A stock crash that comes and goes must not pass for the fault.
      bool faultRuns = fault.pass == "serialize" ||
                       llvm::StringRef(testCase.pipeline).contains(fault.pass);
      shows = hasFinding(*faulty, testCase) && faultRuns &&
              !hasFinding(stock, testCase);
    }
    faulty->rest();
    stock.rest();
    state.SetIterationTime(stopwatch.cpuSeconds());
    state.counters["cases"] = cases;
    if (!shows)
      state.SkipWithError("not found");
  }
}

void addFaults(Workload &workload) {
  for (const Fault &fault : allFaults())
    add("fault/" + fault.name, [&](benchmark::State &state) {
      timeDetection(state, fault, workload.sandbox());
    })->Iterations(1);
}

} // namespace phifuzz::bench
