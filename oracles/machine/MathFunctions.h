#pragma once

#include "oracles/machine/FloatFormat.h"

namespace phifuzz::machine {

/// Whether `op` is one that implementations only approximate.
inline bool isMathFunction(Op op) { return op >= Op::Rsqrt && op <= Op::Erfc; }

double computeMathFunction(Op op, double x, double y);

/// How far from `result` a right implementation may land for finite operands;
/// infinite where there is no bound. It covers Vulkan's precision table, and so
/// the formulas from which that table lets a function inherit its error.
double mathFunctionError(Op op, double x, double y, double result,
                         const FloatFormat &format, bool onDriver);

} // namespace phifuzz::machine
