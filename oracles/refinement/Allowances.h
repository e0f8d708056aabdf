#pragma once

#include "oracles/refinement/Entries.h"

#include "llvm/ADT/StringSet.h"

namespace phifuzz::refinement {

/// What a user accepts by asking for a pass, beyond what the source allows.
struct Allowances {
  Allowances(llvm::StringRef pipeline, mlir::Operation *source);

  /// Why the pipeline need not keep what `entry` does. Empty if it must.
  llvm::StringRef exemption(const Entry &entry) const;

  /// As in `machine::RunOptions`.
  unsigned emulatedFloatsBelow = 0;
  bool reassociatesFloats = false;
  bool finiteFloats = false;
  bool uninitialisedIsPoison = false;
  /// A pass runs loops in parallel, and leaves it to the user that they can be.
  bool assumesIndependence = false;

private:
  bool trustsScript = false;
  bool usesCallers = false;
  bool emptiesUncalled = false;
  /// With `usesCallers`, the symbols that any op names.
  llvm::StringSet<> mentioned;
};

} // namespace phifuzz::refinement
