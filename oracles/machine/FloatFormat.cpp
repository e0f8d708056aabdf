#include "oracles/machine/FloatFormat.h"

#include "runner/job/Tolerance.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using llvm::APFloat;

namespace phifuzz::machine {

/// In the order of `Type::Kind`.
static constexpr APFloat::Semantics smallFloats[] = {
    APFloat::S_Float8E5M2,     APFloat::S_Float8E4M3,
    APFloat::S_Float8E4M3FN,   APFloat::S_Float8E5M2FNUZ,
    APFloat::S_Float8E4M3FNUZ, APFloat::S_Float8E4M3B11FNUZ,
    APFloat::S_Float8E3M4,     APFloat::S_Float8E8M0FNU,
    APFloat::S_Float6E2M3FN,   APFloat::S_Float6E3M2FN,
    APFloat::S_Float4E2M1FN};

std::optional<Type> floatWith(const llvm::fltSemantics &semantics) {
  auto width = static_cast<uint8_t>(APFloat::getSizeInBits(semantics));
  for (auto [i, small] : llvm::enumerate(smallFloats))
    if (small == APFloat::SemanticsToEnum(semantics))
      return Type{static_cast<Type::Kind>(Type::F8E5M2 + i), width};
  for (Type type : {Type::bfloat(), Type::floating(16), Type::floating(32),
                    Type::floating(64)})
    if (&semanticsOf(type) == &semantics)
      return type;
  return std::nullopt;
}

const llvm::fltSemantics &semanticsOf(Type type) {
  if (type.isSmallFloat())
    return APFloat::EnumToSemantics(smallFloats[type.kind - Type::F8E5M2]);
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
  // APFloat must not be asked for a number that a type cannot come near.
  if (type.isSmallFloat() && std::isnan(number) &&
      !APFloat::semanticsHasNaN(semanticsOf(type)))
    number = 0;
  if (type.kind == Type::F8E8M0FNU && !std::isnan(number))
    number = std::clamp(std::abs(number), 0x1p-127, 0x1p127);
  if (type.width < 8)
    number = std::clamp(number, -1e9, 1e9);
  APFloat result(number);
  bool losesInfo = false;
  result.convert(semanticsOf(type), modes[static_cast<unsigned>(rounding)],
                 &losesInfo);
  return result;
}

FloatFormat::FloatFormat(Type type)
    : type(type), fraction(52), maxExponent(1023) {
  if (type.isSmallFloat()) {
    fraction =
        static_cast<int>(APFloat::semanticsPrecision(semanticsOf(type))) - 1;
    maxExponent = APFloat::semanticsMaxExponent(semanticsOf(type));
  } else if (type.kind == Type::BFloat || type.width == 32) {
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
  if (type.isSmallFloat())
    return APFloat::getLargest(semanticsOf(type)).convertToDouble();
  return std::ldexp(2 - epsilon(), maxExponent);
}

double FloatFormat::ulp(double number) const {
  int exponent = std::clamp(std::ilogb(number), 1 - maxExponent, maxExponent);
  return std::ldexp(1.0, exponent - fraction);
}

uint64_t FloatFormat::quietNaN() const {
  if (type.isSmallFloat())
    return fromDouble(NAN, type);
  return (type.mask() >> 1) & ~((uint64_t(1) << (fraction - 1)) - 1);
}

bool FloatFormat::isSignalling(uint64_t bits) const {
  return std::isnan(toDouble(bits, type)) && !((bits >> (fraction - 1)) & 1);
}

double FloatFormat::round(double number) const {
  return toDouble(fromDouble(number, type), type);
}

double toDouble(uint64_t bits, Type type) {
  if (type.isSmallFloat()) {
    APFloat number(semanticsOf(type),
                   llvm::APInt(type.width, bits & type.mask()));
    // A NaN without a significand would come out as an infinity.
    return number.isNaN() ? NAN : number.convertToDouble();
  }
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
