#pragma once

#include "core/Trace.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz {

/// A wrong range is acted on far from the op that it was inferred for. This
/// finds that op: it makes copies of `module` that are undefined when an op
/// leaves its range, and asks whether they then misbehave. Returns the line of
/// the op's location, or 0 if all ranges hold.
unsigned findWrongRange(mlir::Operation *module,
                        llvm::function_ref<bool(mlir::Operation *)> misbehaves);

} // namespace phifuzz
