#pragma once

#include "generators/common/OpRow.h"

// A guard changes an operand only where the op is undefined, so that values at
// the edge of what is defined still get through.
namespace phifuzz::gen {

bool guardDivisor(Builder &builder, Draft &draft);
bool guardSignedDivisor(Builder &builder, Draft &draft);
bool guardShift(Builder &builder, Draft &draft);
/// Makes the last operand a small number that is not negative.
bool guardExponent(Builder &builder, Draft &draft);
/// Keeps NaN from the last operand, since its sign is not defined.
bool guardSign(Builder &builder, Draft &draft);
/// Makes the last two operands a lower and an upper bound.
bool guardBounds(Builder &builder, Draft &draft);

/// Most often keeps all operands in [low, high], where a math function has a
/// known precision.
bool guardDomain(Builder &builder, Draft &draft, int low, int high);
template <int Low, int High>
bool guardWithin(Builder &builder, Draft &draft) {
  return guardDomain(builder, draft, Low, High);
}

/// `nsw`, `nuw` or both.
bool flagAdd(Builder &builder, Draft &draft);
bool flagSubtract(Builder &builder, Draft &draft);
bool flagMultiply(Builder &builder, Draft &draft);
bool flagShiftLeft(Builder &builder, Draft &draft);
/// `exact`.
bool flagShiftRight(Builder &builder, Draft &draft);
bool flagDivide(Builder &builder, Draft &draft);

/// The float `value` where it lies strictly between the bounds, and else
/// `fallback`. It needs `arith.cmpf` and `arith.select`.
Value keepBetween(Builder &builder, const Value &value, double low, double high,
                  int64_t fallback);
/// The float `value`, or 1 for NaN. It needs the same ops.
Value replaceNan(Builder &builder, const Value &value);
/// `op` of `value` and a constant.
Value applyConstant(Builder &builder, llvm::StringRef op, const Value &value,
                    int64_t number);

} // namespace phifuzz::gen
