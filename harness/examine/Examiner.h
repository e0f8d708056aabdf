#pragma once

#include "core/Finding.h"
#include "core/Limits.h"
#include "oracles/drivers/Driver.h"
#include "oracles/refinement/Baseline.h"

namespace phifuzz {

class Toolchain;

/// Where the compiler runs: see `guardHeap`.
enum class Heap {
  Plain,
  Guarded,
  /// The plain one, and the guarded one if the compiler dies or wavers there.
  GuardedOnDoubt,
  Both,
};

/// The costly checks, which a campaign gives only to a share of its cases.
struct Effort {
  bool drivers = false;
  bool roundTrips = false;
  /// Compare after each pass, even when the two ends agree.
  bool everyStage = false;
  /// As in `BaselineOptions`. A reducer makes many loops endless.
  bool isImpatient = false;
  /// If not, a finding has its kind and summary, and may lack all else.
  bool blames = true;
  /// As in `BaselineOptions`.
  bool isThorough = false;
  /// Fill `Outcome::passes` even where that costs compilations.
  bool tracksPasses = false;
  /// Only see whether the compiler survives.
  bool onlyCompiles = false;
  /// For `Assessor`: whether to go on behind a known bug.
  bool looksPastKnown = true;
  /// As in `CompileOptions`.
  bool allRoundTrips = false;
  bool boundsGrowth = false;
  Heap heap = Heap::GuardedOnDoubt;
  AskedLimits limits;
  /// For a whole compiler: what the machine finds wrong counts only if a device
  /// gets it wrong too.
  bool needsDevice = false;

  static Effort full() {
    return {.drivers = true,
            .roundTrips = true,
            .everyStage = true,
            .isThorough = true,
            .allRoundTrips = true,
            .heap = Heap::Both};
  }
};

/// Compiles a case, puts it through every oracle that applies, and blames what
/// they find. The compiler runs in this process: see `Sandbox`. A source that
/// does not parse or verify is `badInput`, unless the case says it is invalid.
llvm::Expected<Outcome> examine(const Case &testCase, Effort effort,
                                Toolchain &toolchain, const Drivers &drivers);

/// Runs a case once on `where`: `reference`, `spirv`, or else the first driver.
llvm::Expected<RunListing> runOnce(const Case &testCase, llvm::StringRef where,
                                   AskedLimits limits, Toolchain &toolchain,
                                   const Drivers &drivers);

} // namespace phifuzz
