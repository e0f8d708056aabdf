#pragma once

#include "generators/loops/Function.h"

namespace phifuzz::gen::loops {

/// An expression over the variables in scope. It may be negative.
Index randomIndex(Function &function);

/// An expression in [0, extent).
Index randomSubscript(Function &function, int64_t extent);

/// An element of `array`, often the one that the enclosing loops point at.
Cell randomCell(Function &function, const Array &array);

/// The operand of an `affine.if` that neither always holds nor always fails.
std::string randomCondition(Function &function);

/// Defines a symbol that differs between inputs. Only at the top of a function.
void emitSymbol(Function &function);

/// Writes one of affine's ops on indices, and puts its results in scope.
void emitIndexOp(Function &function);

} // namespace phifuzz::gen::loops
