#pragma once

#include "oracles/invariants/Invariant.h"

namespace phifuzz {

/// A loop whose mapping to processors is illegal is not lowered.
Invariant mappingInvariant();

/// A mapping script resizes a launch, so it keeps the program's meaning only if
/// the launch had one thread, has no effects outside its mapped loops, and gets
/// no barrier inside one.
/// Whether `passes` run such a script on a program that is not like that.
bool mappingChangesMeaning(mlir::Operation *source,
                           llvm::ArrayRef<PassStep> passes);

} // namespace phifuzz
