#pragma once

#include "core/Trace.h"

namespace phifuzz {

/// A conversion treats booleans and emulated types apart from all others, so a
/// bug on those is another bug. No other difference of types is.
std::string typeClassOf(mlir::Operation *op, llvm::StringRef pass);

/// The op of a program that is least likely to be there only to move values
/// around. In a reduced case, that is the op that the case is about.
mlir::Operation *mostDistinctiveOp(mlir::Operation *module);

} // namespace phifuzz
