#pragma once

#include "core/Case.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace phifuzz {

/// Whether a candidate is valid, defined, and fails for the same cause. It runs
/// the compiler in another process, so a candidate may be anything.
using StillFails = llvm::function_ref<bool(const Case &)>;

/// Shrinks program, inputs, target, pipeline and pass options to a fixed point.
/// `failing` has its pipeline spelled out, and its inputs too if it needs a
/// run. The program of a candidate, and so of the result, is in generic form:
/// the reducer runs no verifier and no op's printer, since those may be the
/// bug. A program that `context` cannot parse, or that fails only as it is
/// written, goes to `reduceText`. It stops early once `isSpent`.
Case reduce(const Case &failing, mlir::MLIRContext &context,
            StillFails stillFails,
            llvm::function_ref<bool()> isSpent = nullptr);

/// Drops passes and lines without parsing anything. It is for a program that
/// makes the parser crash or hang.
Case reduceText(const Case &failing, StillFails stillFails);

} // namespace phifuzz
