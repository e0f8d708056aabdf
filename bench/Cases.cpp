// Whole cases by the size of their programs: generated here, and examined in a
// sandbox, as a campaign does it.

#include "bench/Workload.h"
#include "core/Meter.h"
#include "harness/store/Summary.h"

namespace phifuzz::bench {

static double secondsInCompiler() {
  std::chrono::duration<double> total{};
  for (Cost cost : {Cost::Parse, Cost::Passes, Cost::Verify, Cost::Serialize,
                    Cost::RoundTrips, Cost::Validate})
    total += readMeter(cost);
  return total.count();
}

static void timeCases(benchmark::State &state, Workload &workload,
                      unsigned size) {
  llvm::ArrayRef<Sample> samples = workload.samples(size);
  CaseSource source = sourceOf("kernel", size);
  Sandbox &sandbox = workload.sandbox();
  double own = secondsInCompiler();
  timeRounds(state, samples.size(), [&] {
    Stopwatch stopwatch;
    for (const Sample &sample : samples)
      orExit(sandbox.examine(source.generate(sample.index).testCase, {}));
    // The time of a child is counted once it has ended.
    sandbox.rest();
    double seconds = stopwatch.cpuSeconds();
    own += seconds;
    return seconds;
  });
  own -= secondsInCompiler();
  state.counters["own_ms"] = {1000 * own, benchmark::Counter::kAvgIterations};
}

void addCases(Workload &workload) {
  for (unsigned size : {10U, usualSize, 10 * usualSize})
    add("case/" + llvm::Twine(size), [=, &workload](benchmark::State &state) {
      timeCases(state, workload, size);
    });
}

} // namespace phifuzz::bench
