#pragma once

// MLIR announces no folds, and no pattern's success outside the greedy driver's
// iterations. To tell whether one of those is at fault, it is done again alone,
// on a copy and by the linked MLIR.

#include "harness/compile/Toolchain.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz {

using Judge = llvm::function_ref<bool(mlir::Operation *)>;

/// Folds, one after the other, the ops of `before` that `after` no longer has.
/// Gives the first fold that leaves a bad program. Ops are matched by line.
std::optional<Rewrite> findBadFold(mlir::Operation *before,
                                   mlir::Operation *after, Judge isBad);

/// Whether `pattern` is one of the canonicalizations of `op`.
bool canonicalizes(llvm::StringRef pattern, mlir::Operation *op);

/// Whether `attempt` is of a canonicalization that makes `before` bad.
bool isBadCanonicalization(mlir::Operation *before, const Rewrite &attempt,
                           Judge isBad);

} // namespace phifuzz
