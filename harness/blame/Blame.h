#pragma once

#include "core/Finding.h"
#include "oracles/invariants/Invariant.h"
#include "oracles/refinement/Baseline.h"
#include "passes/Passes.h"

namespace phifuzz {

class Toolchain;

/// A pipeline up to and including the run of the finding's pass that shows it,
/// or else the last. Empty if it has none, or does not parse.
Pipeline passesThrough(const Finding &finding, llvm::StringRef pipeline);

/// Names the op and the pattern behind a wrong result of `step` on `before`,
/// where they can be told, and perhaps one of its `passesWithin`. The finding
/// has its inputs. `source` judges where those do not fit `before`, whose
/// signature an earlier pass may have changed. Returns why the compiler is not
/// at fault after all, or else nothing.
std::string blameWrongResult(Toolchain &toolchain, mlir::Operation *before,
                             const PassStep &step,
                             const BaselineOptions &options, Baseline &source,
                             Finding &finding);

/// The same for output that does not verify. `source`, if there is one, tells
/// whether an earlier pattern had made the program undefined.
void blameInvalidIr(Toolchain &toolchain, mlir::Operation *before,
                    const PassStep &step, Baseline *source, Finding &finding);

/// Whether even the generic form of `ir` does not parse. No op's own printer
/// has a part in that, so it is the fault of whoever made the IR.
bool isUnreadable(mlir::Operation *ir);

/// Names the op and the pattern that make such IR of `before`.
void blameUnreadableIr(Toolchain &toolchain, mlir::Operation *before,
                       const PassStep &step, Finding &finding);

/// Whether a finding is of a pass after which the program means nothing. What
/// later passes do with that is no further bug.
bool leavesProgramUndefined(const Finding &finding);

/// Gives a finding the name and position of `op`.
void pointAt(mlir::Operation *op, Finding &finding);

Finding describeViolation(Kind kind, llvm::StringRef pass,
                          const Violation &violation);

} // namespace phifuzz
