// Casts, and the rescaling of quantized integers.

#include "oracles/reference/tosa/Tosa.h"

#include <cmath>

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

/// Rounds ties to even, and saturates.
Reg floatToInteger(Decoder &d, Reg value, machine::Type to) {
  Builder &b = d.builder();
  assume(d, b.compareFloats(machine::Less | machine::Equal | machine::Greater,
                            value, value));
  Real whole = Real(b, value).apply(Op::RoundEven);
  double limit = std::ldexp(1.0, to.width - 1);
  return b.select(whole.is(machine::Less, limit),
                  b.convert(Op::FToS, whole.max(Real(b, -limit)).reg(), to),
                  b.constant(to, to.signBit() - 1));
}

Reg convert(Decoder &d, Reg value, machine::Type to) {
  Builder &b = d.builder();
  machine::Type from = value.type;
  if (from == to)
    return value;
  if (to.width == 1)
    return Real(b, value).is(
        machine::Less | machine::Greater | machine::Unordered, 0);
  if (from.width == 1)
    return b.convert(to.isFloat() ? Op::UToF : Op::ResizeU, value, to);
  if (!from.isFloat())
    return b.convert(to.isFloat() ? Op::SToF : Op::ResizeS, value, to);
  if (!to.isFloat())
    return floatToInteger(d, value, to);
  // It may also round towards zero.
  return b.select(b.emit(Op::IsNaN, value), b.convert(Op::FResize, value, to),
                  b.convert(Op::FResize, value, to, machine::Contract));
}

void decodeCast(Decoder &d, Operation *op) {
  if (!holds(op->getResult(0), Booleans | Numbers))
    return d.unsupported(op);
  mapElements(d, op, 1, [&](ArrayRef<Reg> x) {
    return convert(d, x[0], resultType(d, op));
  });
}

/// The input or the output of a `tosa.rescale`.
struct Side {
  machine::Type type;
  bool isUnsigned;

  Reg extend(Decoder &d, Reg value) const {
    return d.builder().convert(isUnsigned ? Op::ResizeU : Op::ResizeS, value,
                               i64);
  }

  Reg zeroPointIn(Decoder &d, Value tensor) const {
    if (!isUnsigned || type.width != 16)
      return extend(d, zeroPoint(d, tensor));
    Builder &b = d.builder();
    Reg point = extend(d, onlyElement(d, tensor));
    require(d, Op::Eq, b.emit(Op::And, {point, b.constant(i64, 0x7fff)}), 0,
            "a zero point that is neither 0 nor 32768");
    return point;
  }
};

/// Whether a computation in f32 is sure to round `scaled` as an exact one does.
Reg roundsAlike(Builder &b, Real scaled, Real point) {
  Real error = (scaled.abs() * 3 + (scaled + point).abs()) * 0x1p-24;
  Real fraction = scaled - scaled.apply(Op::Floor);
  return ((fraction + -0.5).abs() - error - Real(b, 0x1p-40))
      .is(machine::Greater, 0);
}

void decodeRescale(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef input = d.memref(op->getOperand(0));
  Side from = {d.scalarType(input.element), isSet(op, "input_unsigned")};
  Side to = {resultType(d, op), isSet(op, "output_unsigned")};
  bool isWide = isSet(op, "scale32"), perChannel = isSet(op, "per_channel");
  Rounding rounding = roundingOf(op);
  if (from.type.width > 48 || to.type.width > 32 ||
      (perChannel && input.rank() == 0) ||
      !holds(op->getOperand(0), Integers | (from.isUnsigned ? Unsigned : 0)) ||
      !holds(op->getResult(0), Integers | (to.isUnsigned ? Unsigned : 0)))
    return d.unsupported(op);
  bool isNarrow = from.type.width <= 16 && to.type.width <= 16;
  if ((isWide ? from.type.width > 32 : rounding == Rounding::Double) ||
      from.isUnsigned + to.isUnsigned > (isNarrow ? 1 : 0))
    b.unreachable("a rescale that the specification does not allow");

  MemRef multipliers = d.memref(op->getOperand(1));
  MemRef shifts = d.memref(op->getOperand(2));
  for (Reg size : {multipliers.sizes[0], shifts.sizes[0]})
    requireSameExtent(d, size, perChannel ? input.sizes.back() : d.index(1));
  Reg before = from.zeroPointIn(d, op->getOperand(3));
  Reg after = to.zeroPointIn(d, op->getOperand(4));
  generate(d, op, input.sizes, [&](ArrayRef<Reg> position) {
    Reg channel = perChannel ? position.back() : d.index(0);
    Reg multiplier = elementAt(d, multipliers, channel);
    Reg shift = elementAt(d, shifts, channel);
    require(d, Op::GeS, multiplier, 0, "a negative multiplier");
    require(d, Op::GeS, shift, 2, "a shift out of range");
    require(d, Op::LeS, shift, 62, "a shift out of range");
    Reg value = b.emit(Op::Sub,
                       {from.extend(d, elementAt(d, input, position)), before});
    Reg scaled =
        isWide ? scale32(d, value, multiplier, shift, rounding)
               : resizeExactly(d, scale(d, value, multiplier, shift), i32);
    Reg sum = checked(d, Op::Add, {scaled, resize(d, after, i32)});
    Reg result = saturate(d, sum, to.type, to.isUnsigned);
    if (rounding != Rounding::Inexact)
      return result;
    Real divisor(b, b.emit(Op::Shl, {b.constant(i64, 1), shift}));
    Real exact = Real(b, value) * Real(b, multiplier) / divisor;
    return decidedIf(b, roundsAlike(b, exact, Real(b, after)), result);
  });
}

/// This op is MLIR's own. It also stands for a `tosa.mul` with a shift, so its
/// operands are not limited as a rescale's are.
void decodeApplyScale(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Rounding rounding = roundingOf(op);
  if (rounding == Rounding::Inexact)
    return d.unsupported(op);
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    Reg wide = scale(d, x[0], x[1], x[2], rounding);
    Reg result = resize(d, wide, resultType(d, op));
    Reg fits = b.emit(Op::Eq, {resize(d, result, i64), wide});
    // Without a shift, a `tosa.mul` wraps around.
    Reg isProduct = b.emit(Op::Eq, {x[2], b.constant(x[2].type, 0)});
    return decidedIf(b, b.emit(Op::Or, {fits, isProduct}), result);
  });
}

} // namespace

void addConversionRules(Rules &rules) {
  addRule(rules, "cast", Booleans | Numbers, decodeCast);
  addRule(rules, "rescale", Integers | Unsigned, decodeRescale);
  addShapedRule(rules, "tosa.apply_scale", decodeApplyScale);
}

} // namespace phifuzz::reference::tosa
