#include "oracles/machine/MathFunctions.h"

#include <cmath>
#include <numbers>

namespace phifuzz::machine {

double computeMathFunction(Op op, double x, double y) {
  switch (op) {
  case Op::Rsqrt:
    return 1 / std::sqrt(x);
  case Op::Cbrt:
    return std::cbrt(x);
  case Op::Exp:
    return std::exp(x);
  case Op::Exp2:
    return std::exp2(x);
  case Op::ExpM1:
    return std::expm1(x);
  case Op::Log:
    return std::log(x);
  case Op::Log2:
    return std::log2(x);
  case Op::Log10:
    return std::log10(x);
  case Op::Log1p:
    return std::log1p(x);
  case Op::Pow:
    return std::pow(x, y);
  case Op::Sin:
    return std::sin(x);
  case Op::Cos:
    return std::cos(x);
  case Op::Tan:
    return std::tan(x);
  case Op::Asin:
    return std::asin(x);
  case Op::Acos:
    return std::acos(x);
  case Op::Atan:
    return std::atan(x);
  case Op::Atan2:
    return std::atan2(x, y);
  case Op::Sinh:
    return std::sinh(x);
  case Op::Cosh:
    return std::cosh(x);
  case Op::Tanh:
    return std::tanh(x);
  case Op::Asinh:
    return std::asinh(x);
  case Op::Acosh:
    return std::acosh(x);
  case Op::Atanh:
    return std::atanh(x);
  case Op::Erf:
    return std::erf(x);
  default:
    return std::erfc(x);
  }
}

double mathFunctionError(Op op, double x, double y, double result,
                         const FloatFormat &format, bool onDriver) {
  constexpr double unbounded = INFINITY;
  // Vulkan asks no more of doubles than of floats.
  double epsilon =
      onDriver ? std::max(format.epsilon(), 0x1p-23) : format.epsilon();
  double size = std::abs(x);
  // At least one ULP of the result.
  double ulp = epsilon * std::abs(result);
  // These come to 2^-20 and a little over 2^-11 for f32.
  double logarithm = 4 * ulp + 8 * epsilon;
  double sine = 1.5 * std::sqrt(epsilon);
  bool squareOverflows = size > std::sqrt(format.largest()) / 2;
  bool isWideAngle = onDriver && size > std::numbers::pi;

  switch (op) {
  case Op::Rsqrt:
    return 4 * ulp;
  case Op::Cbrt:
    return x == 0 ? 0 : (8 + std::abs(std::log2(size))) * ulp;
  case Op::Exp:
  case Op::Exp2:
    // One more than Vulkan's, since `result` is itself rounded.
    return (4 + 2 * size) * ulp;
  case Op::ExpM1:
    return (3 + 2 * size) * epsilon * (result + 1) + ulp;
  case Op::Log:
  case Op::Log2:
  case Op::Log10:
  case Op::Log1p:
    return logarithm;
  case Op::Pow: {
    // As exp2(y * log2(x)).
    double ulps = 4 + 8 * std::abs(y) * (1 + std::abs(std::log2(size)));
    return x != 0 && ulps * epsilon < 0.25 ? ulps * ulp : unbounded;
  }
  case Op::Sin:
  case Op::Cos:
    return isWideAngle ? unbounded : sine;
  case Op::Tan: {
    double cosine = std::abs(std::cos(x)) - sine;
    if (isWideAngle || cosine < sine)
      return unbounded;
    return sine * (1 + std::abs(result)) / cosine + 4 * ulp;
  }
  case Op::Asin:
  case Op::Acos:
    return 4 * sine;
  case Op::Atan2:
    if (x == 0 || y == 0)
      return unbounded;
    [[fallthrough]];
  case Op::Atan:
    return sine * std::abs(result) + 8 * epsilon;
  case Op::Sinh:
  case Op::Cosh:
    // From exp(x) and exp(-x), which overflow before the result does.
    if (onDriver && size > std::log(format.largest()) - 0.125)
      return unbounded;
    return (8 + 4 * size) * epsilon * std::cosh(x);
  case Op::Tanh:
    // As sinh(x) / cosh(x), or from exp(2x).
    if (onDriver && 2 * size > std::log(format.largest()) - 1)
      return unbounded;
    return (16 + 8 * std::min(size, 64.0)) * epsilon;
  case Op::Asinh: {
    // As log(x + sqrt(x * x + 1)), which cancels for a negative x.
    double lost = 8 * epsilon * (x < 0 ? 1 + 2 * x * x : 1);
    return squareOverflows || lost > 0.25 ? unbounded : logarithm + lost;
  }
  case Op::Acosh:
    if (squareOverflows)
      return unbounded;
    return 2 * logarithm + 4 * epsilon / std::sqrt(x * x - 1 + epsilon);
  default:
    return 4 * logarithm;
  }
}

} // namespace phifuzz::machine
