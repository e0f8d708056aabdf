#pragma once

// Some code of MLIR answers a question for many passes and patterns. When it
// answers wrongly, no trace names it, but the form of the program does.

#include "core/Finding.h"
#include "core/Pipeline.h"
#include "oracles/refinement/Baseline.h"

namespace phifuzz {

class Toolchain;

/// The `typeClass` of a finding whose `cause` is such a form.
constexpr llvm::StringRef sharedCodeFault = "shared code";

/// Whether `op` is a subview that drops dimensions and takes steps. MLIR has to
/// tell which ones it drops from strides, which those steps have changed.
bool hasUnclearDroppedDims(mlir::Operation *op);

/// Whether an operand of `op` is such a subview.
bool takesUnclearSubview(mlir::Operation *op);

/// Gives a finding on such a subview to the code that tells the dimensions.
void blameDroppedDims(Finding &finding);

/// Gives the wrong result of an affine pass to dependence analysis, if the pass
/// is right once no `affine.if` has accesses in its else branch.
void blameElseBranches(Toolchain &toolchain, mlir::Operation *before,
                       const PassStep &step, const BaselineOptions &options,
                       Finding &finding);

} // namespace phifuzz
