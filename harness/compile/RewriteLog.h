#pragma once

#include "harness/compile/Toolchain.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz {

/// A hash that changes with any change to the ops, in this process only.
size_t fingerprint(mlir::Operation *root);

/// The patterns that are tried on `module` while `run` runs, and the program
/// after each change.
std::vector<Rewrite> logRewrites(mlir::Operation *module,
                                 llvm::function_ref<void()> run);

} // namespace phifuzz
