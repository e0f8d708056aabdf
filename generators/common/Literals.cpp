#include "generators/common/Literals.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

using llvm::APFloat;

namespace phifuzz::gen {

int64_t randomInteger(Choices &choices, Type type) {
  switch (choices.below(8)) {
  case 0:
  case 1:
    return type.wrap(choices.between(-1, 2));
  case 2:
  case 3:
    return type.wrap(choices.between(-8, 16));
  case 4:
    return choices.pick({type.minSigned(), type.minSigned(), type.maxSigned(),
                         type.minSigned() + 1});
  case 5:
  case 6: {
    uint64_t number = uint64_t{1} << choices.below(type.width);
    number += choices.between(-1, 1);
    return type.wrap(choices.percent(25) ? -number : number);
  }
  default:
    return type.wrap(choices.bits());
  }
}

std::string integerLiteral(Type type, int64_t number) {
  if (type.isBool())
    return number & 1 ? "true" : "false";
  return std::to_string(type.wrap(number));
}

static const llvm::fltSemantics &semanticsOf(Type type) {
  if (type.width == 16)
    return APFloat::IEEEhalf();
  return type.width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

/// Bits are the one spelling that MLIR has for every float.
static std::string spell(const APFloat &number) {
  return "0x" + llvm::utohexstr(number.bitcastToAPInt().getZExtValue());
}

std::string floatLiteral(Type type, double number) {
  APFloat rounded(number);
  bool losesInfo = false;
  rounded.convert(semanticsOf(type), APFloat::rmTowardZero, &losesInfo);
  return spell(rounded);
}

static APFloat randomExtreme(Choices &choices, Type type) {
  const llvm::fltSemantics &semantics = semanticsOf(type);
  bool negative = choices.percent(50);
  switch (choices.below(5)) {
  case 0:
    return APFloat::getQNaN(semantics);
  case 1:
    return APFloat::getInf(semantics, negative);
  case 2:
    return APFloat::getLargest(semantics, negative);
  case 3:
    return APFloat::getSmallest(semantics, negative);
  default:
    return APFloat::getSmallestNormalized(semantics, negative);
  }
}

std::string randomLiteral(Choices &choices, Type type) {
  if (!type.isFloat())
    return integerLiteral(type, randomInteger(choices, type));
  switch (choices.below(6)) {
  case 0:
    return spell(randomExtreme(choices, type));
  case 1:
  case 2:
    return floatLiteral(type, choices.pick({0.0, -0.0, 1.0, -1.0, 2.0, 0.5}));
  case 3:
    return floatLiteral(type, static_cast<double>(randomInteger(choices, i32)));
  default:
    return floatLiteral(type, choices.between(-40, 40) / 4.0);
  }
}

} // namespace phifuzz::gen
