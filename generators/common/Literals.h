#pragma once

#include "generators/Choices.h"
#include "generators/common/Type.h"

namespace phifuzz::gen {

/// A number that fits `type`, sign-extended. It is most often small or at a
/// boundary: 0, 1, -1, the extremes, a power of two or its neighbour.
int64_t randomInteger(Choices &choices, Type type);

/// `number` as a literal of `type`'s elements. It wraps around if too wide.
std::string integerLiteral(Type type, int64_t number);

/// `number` as a literal of the float `type`'s elements, rounded towards zero.
std::string floatLiteral(Type type, double number);

/// A literal of `type`'s elements, such as `-128`, `true` or `0x7FC00000`.
/// Floats include both zeros, denormals, infinities and NaN.
std::string randomLiteral(Choices &choices, Type type);

} // namespace phifuzz::gen
