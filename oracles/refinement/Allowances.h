#pragma once

#include "oracles/refinement/Entries.h"

namespace phifuzz::refinement {

/// What a user accepts by asking for a pass, beyond what the source allows.
struct Allowances {
  Allowances(llvm::StringRef pipeline, mlir::Operation *source);

  /// Whether the pipeline must keep what `entry` does for any caller. It need
  /// not, if it can see all callers.
  bool mustPreserve(const Entry &entry) const;

  /// As in `machine::RunOptions`.
  unsigned emulatedFloatsBelow = 0;
  bool reassociatesFloats = false;
  bool uninitialisedIsPoison = false;
  /// A pass runs loops in parallel, and leaves it to the user that they can be.
  bool assumesIndependence = false;

private:
  bool usesCallers = false;
  bool emptiesUncalled = false;
};

} // namespace phifuzz::refinement
