#pragma once

#include "harness/timing/Timer.h"

namespace phifuzz::timing {

struct Timetable {
  std::vector<Benchmark> benchmarks;
  /// Ascending multiples of `sizeStep`.
  std::vector<unsigned> sizes;
  unsigned repetitions;
  /// Whether a pass that a toolchain lacks is an error, and not just skipped.
  bool needsEveryPass;
};

/// One `Timings` for each timer. Each repetition goes once through all
/// benchmarks and timers, so that a slow spell of the machine shows as noise in
/// all of them rather than as a change in one. `starting` hears the number of
/// each repetition, from 1.
llvm::Expected<std::vector<Timings>>
measure(const Timetable &plan, llvm::ArrayRef<std::unique_ptr<Timer>> timers,
        llvm::function_ref<void(unsigned)> starting);

} // namespace phifuzz::timing
