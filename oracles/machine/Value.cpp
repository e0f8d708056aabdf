#include "oracles/machine/Value.h"

#include "oracles/machine/FloatFormat.h"

#include <charconv>
#include <cmath>

namespace phifuzz::machine {

llvm::StringRef describe(Cause cause) {
  switch (cause) {
  case Cause::None:
  case Cause::Unspecified:
    return "a value that the definition leaves open";
  case Cause::Uninitialised:
    return "a read of uninitialised memory";
  case Cause::Declared:
    return "a value declared so";
  case Cause::Overflow:
    return "an overflow that a flag rules out";
  case Cause::WideShift:
    return "a shift by the width or more";
  case Cause::Remainder:
    return "an inexact result that a flag rules out";
  case Cause::OutOfRange:
    return "an operand outside the op's range";
  case Cause::OutOfBounds:
    return "an index out of bounds";
  case Cause::FastMath:
    return "a NaN or infinity that a flag rules out";
  case Cause::FloatFreedom:
    return "the freedom of floating-point arithmetic";
  case Cause::Schedule:
    return "the schedule of invocations";
  case Cause::IndexWidth:
    return "the width of index";
  }
  return "";
}

static std::string formatFloat(uint64_t bits, Type type) {
  double number = toDouble(bits, type);
  char text[32];
  if (std::isnan(number)) {
    if (bits == FloatFormat(type).quietNaN())
      return "nan";
    return "0x" +
           std::string(text, std::to_chars(text, text + 32, bits, 16).ptr);
  }
  std::to_chars_result end =
      type.width == 64
          ? std::to_chars(text, text + 32, number)
          : std::to_chars(text, text + 32, static_cast<float>(number));
  std::string result(text, end.ptr);
  if (result.find_first_of(".ein") == std::string::npos)
    result += ".0";
  return result;
}

std::string format(Value value, Type type) {
  switch (value.state) {
  case State::Poison:
    return "poison";
  case State::Undefined:
    return "undefined";
  case State::Undecided:
    return "undecided";
  case State::Inexact:
    return type.isFloat() ? formatFloat(value.bits, type) : "undecided";
  case State::Known:
    break;
  }
  if (type.isFloat())
    return formatFloat(value.bits, type);
  if (type.width == 1)
    return std::to_string(value.bits);
  return std::to_string(type.signExtend(value.bits));
}

} // namespace phifuzz::machine
