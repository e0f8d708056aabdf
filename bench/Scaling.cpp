// How the time of `check` grows with the functions of one file.

#include "bench/Workload.h"
#include "core/Meter.h"
#include "harness/store/Summary.h"

#include "llvm/Support/FormatVariadic.h"

namespace phifuzz::bench {

/// The CPU seconds for a file of small functions that each call a helper.
static double timeFile(Sandbox &sandbox, unsigned functions) {
  Case testCase = {.pipeline = "builtin.module(canonicalize)"};
  for (unsigned i = 0; i < functions; ++i)
    testCase.program += llvm::formatv(R"(
      func.func @f{0}(%a: i32, %b: i32) -> i32 {{
        %k = arith.constant {0} : i32
        %s = arith.addi %a, %k : i32
        %r = call @helper(%s, %b) : (i32, i32) -> i32
        return %r : i32
      })",
                                      i);
  testCase.program += R"(
      func.func private @helper(%a: i32, %b: i32) -> i32 {
        %r = arith.muli %a, %b : i32
        return %r : i32
      })";
  sandbox.rest();
  Stopwatch stopwatch;
  orExit(sandbox.examine(testCase, {.everyStage = true, .isThorough = true}));
  sandbox.rest();
  return stopwatch.cpuSeconds();
}

void addScaling(Workload &workload) {
  add("check/functions", [&](benchmark::State &state) {
    // 500 and 5,000, by default.
    unsigned few = workload.cases * 5 / 2;
    while (state.KeepRunning()) {
      double small = timeFile(workload.sandbox(), few);
      double large = timeFile(workload.sandbox(), 10 * few);
      state.SetIterationTime(large);
      state.counters["ratio_to_a_tenth"] = large / small;
    }
  })->Iterations(1);
}

} // namespace phifuzz::bench
