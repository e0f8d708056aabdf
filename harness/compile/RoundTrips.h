#pragma once

#include "core/Trace.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz {

/// Writes a valid `module` out and reads it back: as custom and as generic text
/// (`print`), as `bytecode`, and each of `binaries`, which were made of its
/// `spirv.module`s in order, through `deserialize`. It calls `entering` before
/// each, so that a crash can be blamed on it.
///
/// `module` must outlive the result. Both sides of a `deserialize` trip are a
/// `builtin.module` around one `spirv.module`. Every copy verifies.
std::vector<RoundTrip>
runRoundTrips(mlir::Operation *module, llvm::ArrayRef<Binary> binaries,
              llvm::function_ref<void(llvm::StringRef pass)> entering);

} // namespace phifuzz
