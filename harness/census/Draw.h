#pragma once

#include "harness/definitions/Definitions.h"

#include "llvm/ADT/ArrayRef.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace phifuzz::census {

/// Whether `drawFunction` can make anything of that definition.
bool canDraw(const definitions::Op &op);

/// A function `@main` with those of the ops for which random types and
/// attributes were found that verify. Each uses earlier results where it can.
/// A verifier may crash on what it is shown.
std::string drawFunction(llvm::ArrayRef<const definitions::Op *> ops,
                         uint64_t seed, mlir::MLIRContext &context);

} // namespace phifuzz::census
