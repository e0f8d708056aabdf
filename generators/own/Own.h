#pragma once

#include "generators/Generator.h"
#include "generators/common/Builder.h"

namespace phifuzz::gen {

/// The feature of a case that is one op on its arguments. It is worth a
/// thorough search of inputs.
constexpr llvm::StringLiteral loneOwnOp = "own/alone";

/// The row of `own`, which is not among `allGenerators`: it writes functions of
/// the `ownOps` of the choices' vocabulary, of which there must be one.
const Generator &ownGenerator();

/// As `emitRandomOp`, for one of those ops. False if none was drawn.
bool emitOwnOp(Builder &builder);

/// The type that MLIR spells so, if generators have it.
std::optional<Type> parseType(llvm::StringRef text);

} // namespace phifuzz::gen
