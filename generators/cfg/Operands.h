#pragma once

#include "generators/cfg/Body.h"

// Each function here makes an operand, constant or computed, for which the ops
// that ask for it are defined.
namespace phifuzz::gen::cfg {

using Operand = Value (*)(Body &, Type);

Value any(Body &body, Type type);
Value nonZero(Body &body, Type type);
/// Neither 0 nor -1, which overflows the most negative dividend.
Value signedDivisor(Body &body, Type type);
/// Vulkan defines signed remainders only for these two.
Value nonNegative(Body &body, Type type);
Value positive(Body &body, Type type);
Value shiftAmount(Body &body, Type type);

/// A float in [low, high), which every float type holds exactly.
Value floatWithin(Body &body, Type type, double low, double high);

template <int Low, int High>
Value within(Body &body, Type type) {
  return floatWithin(body, type, Low, High);
}

/// No infinity, NaN or denormal, with which a device may do as it likes.
inline constexpr Operand finite = within<-8, 8>;

} // namespace phifuzz::gen::cfg
