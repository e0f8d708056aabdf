#pragma once

#include "core/Pipeline.h"
#include "oracles/refinement/Baseline.h"

namespace phifuzz {

class Toolchain;

/// An op of the user's in `before` that `step` gets wrong: one that makes the
/// result wrong when the pass sees no other kind, or failing that one that goes
/// wrong in a program of its own. Null if there is none. Such an op has no
/// values to follow through a run, since its meaning may be any number of ops.
mlir::Operation *
findWrongOwnOp(Toolchain &toolchain, mlir::Operation *before,
               const PassStep &step, const BaselineOptions &options,
               llvm::function_ref<bool(mlir::Operation *)> isWrong);

} // namespace phifuzz
