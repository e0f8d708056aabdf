// The floats of 8 bits and fewer. An op on them is done on doubles, and its
// result rounded once. Most of these types lack an infinity or a NaN, and arith
// does not say what stands in for one, so such a result is undecided.

#include "oracles/machine/FloatFormat.h"
#include "oracles/machine/Scalar.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>

namespace phifuzz::machine {

constexpr Type wide = Type::floating(64);

static Value widened(const Value &value, Type type) {
  if (value.state > State::Inexact)
    return tainted(0, wide.mask(), value);
  return {std::bit_cast<uint64_t>(toDouble(value.bits, type)), value.detail,
          value.state, value.cause};
}

static Value narrowed(const Value &value, const Instruction &instruction,
                      const RunOptions &options) {
  Type type = instruction.type;
  if (value.state > State::Inexact)
    return tainted(0, type.mask(), value);
  Value undecided = Value::undecided(type, Cause::FloatFreedom);
  const llvm::fltSemantics &semantics = semanticsOf(type);
  double number = toDouble(value.bits, wide), error = value.error();
  if (std::isnan(number))
    return llvm::APFloat::semanticsHasNaN(semantics)
               ? Value::inexact(FloatFormat(type).quietNaN(), 0x1p-1074)
               : undecided;
  if (std::abs(number) + error > FloatFormat(type).largest() &&
      !llvm::APFloat::semanticsHasInf(semantics))
    return undecided;
  auto rounding = instruction.op == Op::FResize
                      ? static_cast<Rounding>(instruction.mode)
                      : Rounding::NearestEven;
  uint64_t bits = fromDouble(number, type, rounding);
  for (double end : {number - error, number + error})
    if (error > 0 && fromDouble(end, type, rounding) != bits)
      return undecided;
  // A bare exponent has no agreed rounding, and no sign.
  bool mustBeExact = type.kind == Type::F8E8M0FNU ||
                     (instruction.flags & ~(NoNaNs | NoInfs)) ||
                     options.emulatedFloatsBelow > type.width;
  return mustBeExact && (toDouble(bits, type) != number || error > 0)
             ? undecided
             : Value::of(bits);
}

Value evaluateSmallFloat(const Instruction &instruction, const Value &a,
                         const Value &b, const Value &c,
                         const RunOptions &options) {
  Type from = instruction.from;
  // It depends on the type where the normal numbers end.
  if (instruction.op == Op::IsNormal)
    return Value::undecided(instruction.type);
  Instruction onDoubles = instruction;
  if (instruction.type.isSmallFloat())
    onDoubles.type = wide;
  if (from.isSmallFloat())
    onDoubles.from = wide;
  Value result =
      from.isSmallFloat()
          ? evaluateFloat(onDoubles, widened(a, from), widened(b, from),
                          widened(c, from), options)
          : evaluateFloat(onDoubles, a, b, c, options);
  if (!instruction.type.isSmallFloat())
    return result;
  // These may round on the way, or be approximated in the type itself.
  if (instruction.op == Op::Fma ||
      (instruction.op >= Op::Rsqrt && instruction.op <= Op::Erfc))
    return Value::undecided(instruction.type, Cause::FloatFreedom);
  return narrowed(result, instruction, options);
}

} // namespace phifuzz::machine
