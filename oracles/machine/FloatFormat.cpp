#include "oracles/machine/FloatFormat.h"

#include "runner/job/Tolerance.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>

using llvm::APFloat;

namespace phifuzz::machine {

static const llvm::fltSemantics &semanticsOf(Type type) {
  if (type.kind == Type::BFloat)
    return APFloat::BFloat();
  if (type.width == 16)
    return APFloat::IEEEhalf();
  return type.width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

static APFloat convert(double number, Type type, Rounding rounding) {
  static constexpr llvm::RoundingMode modes[] = {
      APFloat::rmNearestTiesToEven, APFloat::rmTowardNegative,
      APFloat::rmTowardPositive, APFloat::rmTowardZero,
      APFloat::rmNearestTiesToAway};
  APFloat result(number);
  bool losesInfo = false;
  result.convert(semanticsOf(type), modes[static_cast<unsigned>(rounding)],
                 &losesInfo);
  return result;
}

FloatFormat::FloatFormat(Type type)
    : type(type), fraction(52), maxExponent(1023) {
  if (type.kind == Type::BFloat || type.width == 32) {
    fraction = type.width - 9;
    maxExponent = 127;
  } else if (type.width == 16) {
    fraction = 10;
    maxExponent = 15;
  }
}

double FloatFormat::epsilon() const { return std::ldexp(1.0, -fraction); }

double FloatFormat::smallestNormal() const {
  return std::ldexp(1.0, 1 - maxExponent);
}

double FloatFormat::largest() const {
  return std::ldexp(2 - epsilon(), maxExponent);
}

double FloatFormat::ulp(double number) const {
  int exponent = std::clamp(std::ilogb(number), 1 - maxExponent, maxExponent);
  return std::ldexp(1.0, exponent - fraction);
}

uint64_t FloatFormat::quietNaN() const {
  return (type.mask() >> 1) & ~((uint64_t(1) << (fraction - 1)) - 1);
}

bool FloatFormat::isSignalling(uint64_t bits) const {
  return std::isnan(toDouble(bits, type)) && !((bits >> (fraction - 1)) & 1);
}

double FloatFormat::round(double number) const {
  return toDouble(fromDouble(number, type), type);
}

double toDouble(uint64_t bits, Type type) {
  if (type.kind == Type::BFloat)
    return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  if (type.width == 32)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return type.width == 16 ? job::fromHalf(bits) : std::bit_cast<double>(bits);
}

uint64_t fromDouble(double number, Type type) {
  if (type.width == 32)
    return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (type.width == 64)
    return std::bit_cast<uint64_t>(number);
  return fromDouble(number, type, Rounding::NearestEven);
}

uint64_t fromDouble(double number, Type type, Rounding rounding) {
  return convert(number, type, rounding).bitcastToAPInt().getZExtValue();
}

uint64_t fromInteger(uint64_t magnitude, bool negative, Type type) {
  uint64_t sign = negative ? type.signBit() : 0;
  if (magnitude >> 53 == 0)
    return sign | fromDouble(static_cast<double>(magnitude), type);
  APFloat result(semanticsOf(type));
  result.convertFromAPInt(llvm::APInt(64, magnitude), /*IsSigned=*/false,
                          APFloat::rmNearestTiesToEven);
  return sign | result.bitcastToAPInt().getZExtValue();
}

double fusedMultiplyAdd(double a, double b, double c, Type type) {
  if (type.width == 64)
    return std::fma(a, b, c);
  if (type.width == 32)
    return std::fma(static_cast<float>(a), static_cast<float>(b),
                    static_cast<float>(c));
  auto narrow = [&](double x) {
    return convert(x, type, Rounding::NearestEven);
  };
  APFloat result = narrow(a);
  result.fusedMultiplyAdd(narrow(b), narrow(c), APFloat::rmNearestTiesToEven);
  return toDouble(result.bitcastToAPInt().getZExtValue(), type);
}

} // namespace phifuzz::machine
