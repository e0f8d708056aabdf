#pragma once

#include <cmath>

namespace phifuzz::job {

/// Whether the float `actual` may stand for `expected`, which is known to
/// within `error`. One NaN is as good as another, and only an exact zero has a
/// sign. Both phifuzz and the runner of a bundle judge floats by this.
inline bool allowsFloat(double expected, double actual, double error) {
  if (std::isnan(expected) || std::isnan(actual))
    return std::isnan(expected) && std::isnan(actual);
  if (expected == actual)
    return error > 0 || std::signbit(expected) == std::signbit(actual);
  return std::abs(expected - actual) <= error;
}

/// The number that the bits of an IEEE 754 binary16 stand for.
inline double fromHalf(unsigned bits) {
  int exponent = (bits >> 10) & 31;
  int fraction = bits & 1023;
  double magnitude = std::ldexp(fraction, -24);
  if (exponent == 31)
    magnitude = fraction ? NAN : INFINITY;
  else if (exponent != 0)
    magnitude = std::ldexp(fraction + 1024, exponent - 25);
  return bits & 0x8000 ? -magnitude : magnitude;
}

} // namespace phifuzz::job
