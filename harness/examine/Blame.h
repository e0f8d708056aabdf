#pragma once

#include "core/Finding.h"
#include "core/Pipeline.h"
#include "oracles/invariants/Invariant.h"
#include "oracles/refinement/Baseline.h"

namespace phifuzz {

class Toolchain;

/// Stands for the pass of a wrong result that a second compilation got right.
constexpr llvm::StringRef unknownPass = "unknown";

/// The passes that `step` runs, or borrows its patterns from, besides any work
/// of its own. A bug that one of them shows alone is that one's.
Pipeline passesWithin(const PassStep &step);

/// Names the op and the pattern behind a wrong result of `step` on `before`,
/// where they can be told, and perhaps one of its `passesWithin`. The finding
/// has its inputs.
void blameWrongResult(Toolchain &toolchain, mlir::Operation *before,
                      const PassStep &step, const BaselineOptions &options,
                      Finding &finding);

/// The same for output that does not verify.
void blameInvalidIr(Toolchain &toolchain, mlir::Operation *before,
                    const PassStep &step, Finding &finding);

/// Gives a finding the name and position of `op`.
void pointAt(mlir::Operation *op, Finding &finding);

/// The op of a program that is least likely to be there only to move values
/// around. In a reduced case, that is the op that the case is about.
mlir::Operation *mostDistinctiveOp(mlir::Operation *module);

Finding describeViolation(Kind kind, llvm::StringRef pass,
                          const Violation &violation);

} // namespace phifuzz
