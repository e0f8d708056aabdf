#pragma once

#include "harness/timing/Workloads.h"

namespace phifuzz::timing {

/// One pass on one workload.
struct Benchmark {
  /// `pass/workload`.
  std::string name;
  const Workload *workload;
  /// All that runs on the workload's program before the pass, untimed.
  Pipeline before;
  PassStep pass;
  /// The ops of a workload that does not grow, or else 0.
  unsigned onlySize = 0;
};

/// Each pass that the generators draw, on a workload that is meant for it.
std::vector<Benchmark> stockBenchmarks();

/// Each of the passes, on what those before it make of each workload.
std::vector<Benchmark>
benchmarksOf(llvm::ArrayRef<PassStep> passes,
             llvm::ArrayRef<Workload> workloads = allWorkloads());

} // namespace phifuzz::timing
