#pragma once

#include "core/Trace.h"

#include "llvm/ADT/SmallVector.h"

namespace phifuzz {

/// Whether MLIR itself has a dialect of that name.
bool isUpstreamDialect(llvm::StringRef name);

bool referenceHas(llvm::StringRef op);

/// The ops in functions that the reference has no rule for, inner ones first.
llvm::SmallVector<mlir::Operation *> opsWithoutRule(mlir::Operation *module);

/// A module whose one function applies a copy of `op` to its arguments, or to
/// the constants that `op` has if it `keepsConstants`. Null for an op with a
/// region or a successor.
Ir isolate(mlir::Operation *op, bool keepsConstants);

} // namespace phifuzz
