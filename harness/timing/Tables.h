#pragma once

#include "harness/timing/Statistics.h"

#include "llvm/Support/raw_ostream.h"

namespace phifuzz::timing {

/// A row for each benchmark, with its times, noise and growth; then what was
/// skipped, and what is flagged.
void printTimings(llvm::raw_ostream &out, const Timings &timings);

/// A row for each benchmark and size that both runs have.
void printComparison(llvm::raw_ostream &out, const Comparison &comparison,
                     const Timings &after);

/// The benchmarks whose time grows faster than their program.
std::vector<std::string> superlinearBenchmarks(const Timings &timings);

} // namespace phifuzz::timing
