#pragma once

#include "passes/Passes.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// The ops that change the payload when `step` runs a transform script of
/// `module`, in order. Each set of patterns follows the op that applies it.
/// Empty for any other pass.
std::vector<mlir::Operation *> scriptOf(mlir::Operation *module,
                                        const PassStep &step);

/// The name of the one transform op or set of patterns that `step` runs, or
/// else that of the pass.
llvm::StringRef actorOf(mlir::Operation *module, const PassStep &step);

/// The `Liberty`s of the passes, and of what their scripts in `module` run.
unsigned libertiesOf(llvm::ArrayRef<PassStep> passes, mlir::Operation *module);

} // namespace phifuzz
