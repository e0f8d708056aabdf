#pragma once

#include "oracles/refinement/Entries.h"
#include "passes/Passes.h"

#include "llvm/ADT/StringSet.h"

namespace phifuzz::refinement {

/// What a user accepts by asking for a pass, beyond what the source allows.
struct Allowances {
  Allowances(llvm::StringRef pipeline, mlir::Operation *source);

  /// Why the pipeline need not keep what `entry` does. Empty if it must.
  llvm::StringRef exemption(const Entry &entry) const;

  bool has(Liberty liberty) const { return liberties & liberty; }

  /// As in `machine::RunOptions`.
  unsigned emulatedFloatsBelow = 0;

private:
  unsigned liberties;
  /// With `FitsToCallers`, the symbols that any op names.
  llvm::StringSet<> mentioned;
};

} // namespace phifuzz::refinement
