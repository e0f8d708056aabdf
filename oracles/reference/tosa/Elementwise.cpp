// The ops that compute each element from one element of each operand.

#include "oracles/reference/tosa/Tosa.h"

#include <cmath>

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

using Operands = ArrayRef<Reg>;
using Scalar = std::function<Reg(Decoder &, Operation *, Operands)>;

/// Adds an op whose operands all hold one type.
void addMapped(Rules &rules, StringRef name, unsigned elements, Scalar scalar) {
  addRule(rules, name, elements,
          [scalar = std::move(scalar)](Decoder &d, Operation *op) {
            mapElements(d, op, op->getNumOperands(), [&](Operands x) {
              if (x.front().type != x.back().type)
                d.unsupported(op);
              return scalar(d, op, x);
            });
          });
}

Scalar plain(Op scalarOp) {
  return [=](Decoder &d, Operation *, Operands x) {
    return d.builder().emit(scalarOp, x);
  };
}

/// The specification's test of a rounded result accepts either zero.
Scalar arithmetic(Op onIntegers, Op onFloats) {
  return [=](Decoder &d, Operation *, Operands x) {
    if (!x[0].type.isFloat())
      return checked(d, onIntegers, x);
    return d.builder().emit(onFloats, x,
                            x.size() == 2 ? machine::NoSignedZeros : 0);
  };
}

Scalar comparison(Op onIntegers, unsigned relations) {
  return [=](Decoder &d, Operation *, Operands x) {
    return x[0].type.isFloat()
               ? d.builder().compareFloats(relations, x[0], x[1])
               : d.builder().emit(onIntegers, x);
  };
}

Scalar extremum(bool isMaximum) {
  return [=](Decoder &d, Operation *op, Operands x) {
    return Extremum(d, op, isMaximum).of(x[0], x[1]);
  };
}

Scalar shift(Op scalarOp) {
  return [=](Decoder &d, Operation *op, Operands x) {
    Builder &b = d.builder();
    assume(d, b.emit(Op::LtU, {x[1], b.constant(x[1].type, x[0].type.width)}),
           machine::Cause::WideShift);
    Reg shifted = b.emit(scalarOp, x);
    if (!isSet(op, "round"))
      return shifted;
    // The last bit to be shifted out, or zero.
    Reg one = b.constant(x[0].type, 1);
    Reg lost = b.emit(Op::ShrU, {b.emit(Op::Shl, {x[0], one}), x[1]});
    return b.add(shifted, b.emit(Op::And, {lost, one}));
  };
}

Reg invert(Decoder &d, Operation *, Operands x) {
  return d.builder().emit(Op::Xor, {x[0], d.builder().constant(x[0].type, -1)});
}

Reg clamp(Decoder &d, Operation *op, Operands x) {
  auto limit = [&](StringRef name) {
    auto attribute = op->getAttrOfType<TypedAttr>(name);
    Reg value = d.constant(attribute, attribute.getType()).front();
    if (value.type != x[0].type)
      d.unsupported(op);
    return value;
  };
  Reg low = limit("min_val"), high = limit("max_val");
  d.builder().require(
      comparison(Op::LeS, machine::Less | machine::Equal)(d, op, {low, high}),
      "limits that are not in order");
  return Extremum(d, op, /*isMaximum=*/false)
      .of(Extremum(d, op, /*isMaximum=*/true).of(x[0], low), high);
}

//===----------------------------------------------------------------------===//
// Functions with an error bound
//===----------------------------------------------------------------------===//

/// In units of the type's epsilon, the error at `x` is at most
/// `(relative + growth * |x|) * |result| + absolute`.
struct Accuracy {
  double relative;
  double growth = 0;
  double absolute = 0;
};

Scalar function(Real (*formula)(Builder &, Real), Accuracy accuracy) {
  return [=](Decoder &d, Operation *, Operands operands) {
    Builder &b = d.builder();
    machine::Type type = operands[0].type;
    Real x(b, operands[0]), result = formula(b, x);
    Real factor(b, accuracy.relative);
    if (accuracy.growth != 0)
      factor = factor + x.abs() * accuracy.growth;
    return result.within((factor * result.abs() + accuracy.absolute) *
                             machine::FloatFormat(type).epsilon(),
                         type);
  };
}

template <Op Function>
Real builtin(Builder &, Real x) {
  return x.apply(Function);
}

Real reciprocal(Builder &b, Real x) { return Real(b, 1.0) / x; }

Real sigmoid(Builder &b, Real x) {
  return reciprocal(b, (-x).apply(Op::Exp) + 1);
}

/// Half of the type's digits, of `absolute + growth * |x|`.
Scalar wave(Op scalarOp, double absolute, double growth) {
  return [=](Decoder &d, Operation *, Operands operands) {
    machine::Type type = operands[0].type;
    Real x(d.builder(), operands[0]);
    double unit = std::ldexp(1.0, -machine::FloatFormat(type).fraction / 2);
    return x.apply(scalarOp).within((x.abs() * growth + absolute) * unit, type);
  };
}

/// As accurate as `exp(y * log(x))`.
Reg power(Decoder &d, Operation *, Operands operands) {
  Builder &b = d.builder();
  machine::Type type = operands[0].type;
  Real x(b, operands[0]), y(b, operands[1]);
  Reg isZero = x.is(machine::Equal, 0);
  for (Reg condition :
       {b.emit(Op::IsFinite, x.reg()), b.emit(Op::IsFinite, y.reg()),
        b.select(isZero, y.is(machine::Greater, 0), x.is(machine::Greater, 0))})
    assume(d, condition);

  double epsilon = machine::FloatFormat(type).epsilon();
  Real result = x.apply(Op::Pow, y), exponent = (y * x.apply(Op::Log)).abs();
  Real lost = (exponent * 5.5 + y.abs() * 0.55) * epsilon;
  Real error = lost.apply(Op::ExpM1) + ((exponent + lost) * 2 + 3) * epsilon;
  Reg zero = Real(b, 0.0).within(Real(b, 0.0), type);
  return b.select(isZero, zero, result.within(result * error, type));
}

//===----------------------------------------------------------------------===//
// Ops with other operands
//===----------------------------------------------------------------------===//

void decodeMul(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  machine::Type from = d.scalarType(op->getOperand(0).getType());
  machine::Type to = resultType(d, op);
  if (from.isFloat() != to.isFloat() || from.width > to.width)
    return d.unsupported(op);
  Reg amount = onlyElement(d, op->getOperand(2));
  require(d, Op::LeU, amount, from == i32 ? 63 : 0, "a shift out of range");
  mapElements(d, op, 2, [&](Operands x) {
    if (from.isFloat())
      return b.emit(Op::FMul, x, machine::NoSignedZeros);
    auto wrapping = [&] {
      return Regs{b.mul(resize(d, x[0], to), resize(d, x[1], to))};
    };
    auto shifted = [&] {
      Reg product = resizeExactly(d, scale(d, x[0], x[1], amount), i32);
      return Regs{resize(d, product, to)};
    };
    return b
        .ifElse(b.emit(Op::Eq, {amount, b.constant(amount.type, 0)}), wrapping,
                shifted)
        .front();
  });
}

/// Narrow integers are negated in 32 bits, so they saturate.
void decodeNegate(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Reg before = zeroPoint(d, op->getOperand(1));
  Reg after = zeroPoint(d, op->getOperand(2));
  mapElements(d, op, 1, [&](Operands x) {
    machine::Type type = x[0].type;
    if (type.isFloat())
      return b.emit(Op::FNeg, x);
    if (type.width >= 32)
      return checked(d, Op::Sub, {b.constant(type, 0), x[0]});
    Reg points = b.add(resize(d, before, i32), resize(d, after, i32));
    return saturate(d, b.emit(Op::Sub, {points, resize(d, x[0], i32)}), type);
  });
}

void decodeSelect(Decoder &d, Operation *op) {
  mapElements(d, op, 3,
              [&](Operands x) { return d.builder().select(x[0], x[1], x[2]); });
}

/// An i8 picks one of 256 entries. An i16 lies between two of 513, and its low
/// seven bits interpolate.
void decodeTable(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef table = d.memref(op->getOperand(1));
  machine::Type type = d.scalarType(op->getOperand(0).getType());
  if ((type.width != 8 && type.width != 16) ||
      type != d.scalarType(table.element))
    return d.unsupported(op);
  requireSameExtent(d, table.sizes[0], d.index(type.width == 8 ? 256 : 513));
  mapElements(d, op, 1, [&](Operands x) {
    Reg place = b.add(resize(d, x[0], d.indexType()), d.index(type.signBit()));
    if (type.width == 8)
      return elementAt(d, table, place);
    Reg entry = b.emit(Op::ShrU, {place, d.index(7)});
    Reg base = elementAt(d, table, entry);
    Reg next = elementAt(d, table, b.add(entry, d.index(1)));
    Reg slope = resize(d, checked(d, Op::Sub, {next, base}), i32);
    Reg fraction = resize(d, b.emit(Op::And, {place, d.index(127)}), i32);
    return b.add(b.mul(resize(d, base, i32), b.constant(i32, 128)),
                 b.mul(slope, fraction));
  });
}

} // namespace

void addElementwiseRules(Rules &rules) {
  using machine::Equal;
  using machine::Greater;
  const std::tuple<StringRef, unsigned, Scalar> rows[] = {
      {"abs", Numbers, arithmetic(Op::Abs, Op::FAbs)},
      {"add", Numbers, arithmetic(Op::Add, Op::FAdd)},
      {"sub", Numbers, arithmetic(Op::Sub, Op::FSub)},
      {"intdiv", Integers, plain(Op::DivS)},
      {"maximum", Numbers, extremum(/*isMaximum=*/true)},
      {"minimum", Numbers, extremum(/*isMaximum=*/false)},
      {"clamp", Numbers, clamp},
      {"equal", Numbers | Booleans, comparison(Op::Eq, Equal)},
      {"greater", Numbers, comparison(Op::GtS, Greater)},
      {"greater_equal", Numbers, comparison(Op::GeS, Greater | Equal)},
      {"bitwise_and", Integers | Booleans, plain(Op::And)},
      {"bitwise_or", Integers | Booleans, plain(Op::Or)},
      {"bitwise_xor", Integers | Booleans, plain(Op::Xor)},
      {"bitwise_not", Integers | Booleans, invert},
      {"logical_and", Booleans, plain(Op::And)},
      {"logical_or", Booleans, plain(Op::Or)},
      {"logical_xor", Booleans, plain(Op::Xor)},
      {"logical_not", Booleans, invert},
      {"logical_left_shift", Integers, shift(Op::Shl)},
      {"logical_right_shift", Integers, shift(Op::ShrU)},
      {"arithmetic_right_shift", Integers, shift(Op::ShrS)},
      {"clz", Integers, plain(Op::LeadingZeros)},
      {"ceil", Floats, plain(Op::Ceil)},
      {"floor", Floats, plain(Op::Floor)},
      {"reciprocal", Floats, function(reciprocal, {1})},
      {"rsqrt", Floats, function(builtin<Op::Rsqrt>, {2})},
      {"erf", Floats, function(builtin<Op::Erf>, {5})},
      {"exp", Floats, function(builtin<Op::Exp>, {3, 2})},
      {"log", Floats, function(builtin<Op::Log>, {5, 0, 0.5})},
      {"tanh", Floats, function(builtin<Op::Tanh>, {12, 8, 0.5})},
      {"sigmoid", Floats, function(sigmoid, {2, 2})},
      {"sin", Floats, wave(Op::Sin, 0, 2)},
      {"cos", Floats, wave(Op::Cos, 1, 1)},
      {"pow", Floats, power},
  };
  for (const auto &[name, elements, scalar] : rows)
    addMapped(rules, name, elements, scalar);
  addRule(rules, "mul", Numbers, decodeMul);
  addRule(rules, "negate", Numbers, decodeNegate);
  addRule(rules, "select", Booleans, decodeSelect);
  addRule(rules, "table", Integers, decodeTable);
}

} // namespace phifuzz::reference::tosa
