#pragma once

#include "core/Trace.h"

namespace phifuzz {

/// The op of a program that is least likely to be there only to move values
/// around. In a reduced case, that is the op that the case is about. Null if
/// there is none but constants and terminators.
mlir::Operation *mostDistinctiveOp(mlir::Operation *module);

} // namespace phifuzz
