// A complex number is two registers, the real part first. Sums and the ops that
// only move bits are exact by IEEE 754, part by part. For the others the
// dialect names no algorithm, so they get a bound that the usual ones meet.

#include "oracles/reference/Real.h"

#include <cmath>

using llvm::ArrayRef;
using mlir::Operation;

namespace phifuzz::reference {
namespace {

bool appendComplexType(Decoder &d, mlir::Type type, Types &types) {
  auto complex = llvm::dyn_cast<mlir::ComplexType>(type);
  if (complex)
    types.append(2, d.scalarType(complex.getElementType()));
  return complex != nullptr;
}

void decodeConstant(Decoder &d, Operation *op) {
  auto type = llvm::cast<mlir::ComplexType>(op->getResult(0).getType());
  Regs parts;
  for (mlir::Attribute part : op->getAttrOfType<mlir::ArrayAttr>("value"))
    parts.append(d.constant(part, type.getElementType()));
  d.define(op, parts);
}

template <unsigned Position>
void decodePart(Decoder &d, Operation *op) {
  d.define(op, d.regs(op->getOperand(0))[Position]);
}

void decodeConjugate(Decoder &d, Operation *op) {
  ArrayRef<Reg> z = d.regs(op->getOperand(0));
  d.define(op, {z[0], d.builder().emit(Op::FNeg, z[1], d.flagsOf(op))});
}

template <bool IsEqual>
void decodeComparison(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Regs parts = d.regs(op->getOperands());
  Reg equal =
      b.emit(Op::And, {b.compareFloats(machine::Equal, parts[0], parts[2]),
                       b.compareFloats(machine::Equal, parts[1], parts[3])});
  d.define(op, b.emit(Op::Eq, {equal, b.constant(equal.type, IsEqual)}));
}

/// The real part has the low bits, as in memory.
void decodeBitcast(Decoder &d, Operation *op) {
  d.define(op, d.builder().bitcast(d.regs(op->getOperand(0)),
                                   d.typesOf(op->getResultTypes()).front()));
}

void decodeAngle(Decoder &d, Operation *op) {
  ArrayRef<Reg> z = d.regs(op->getOperand(0));
  d.define(op, d.builder().emit(Op::Atan2, {z[1], z[0]}, d.flagsOf(op)));
}

//===----------------------------------------------------------------------===//
// Ops with an error bound
//===----------------------------------------------------------------------===//

struct Number {
  Real re, im;

  Real norm() const { return re * re + im * im; }
  Real abs() const { return norm().apply(Op::Sqrt); }
};

/// A result, and the error of each part in units of its type's epsilon.
struct Estimate {
  Number value;
  Real error;
};

using Formula = Estimate (*)(Number, Number);

Estimate multiply(Number z, Number w) {
  return {{z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re},
          z.abs() * w.abs() * 4};
}

Estimate divide(Number z, Number w) {
  Number product = multiply(z, {w.re, -w.im}).value;
  return {{product.re / w.norm(), product.im / w.norm()},
          z.abs() / w.abs() * 16};
}

Estimate absolute(Number z, Number) { return {{z.abs(), z.im}, z.abs() * 8}; }

Estimate sign(Number z, Number) {
  Number unit = {z.re / z.abs(), z.im / z.abs()};
  return {unit, unit.abs() * 16};
}

Estimate exponential(Number z, Number) {
  Real size = z.re.apply(Op::Exp);
  return {{size * z.im.apply(Op::Cos), size * z.im.apply(Op::Sin)},
          size * (z.abs() * 4 + 8)};
}

Estimate logarithm(Number z, Number) {
  Number result = {z.abs().apply(Op::Log), z.im.apply(Op::Atan2, z.re)};
  return {result, result.re.abs() * 8 + 32};
}

/// `exp(w * log(z))`, whose angle's error grows with the exponent.
Estimate power(Number z, Number w) {
  Number exponent = multiply(logarithm(z, z).value, w).value;
  Number result = exponential(exponent, exponent).value;
  return {result, result.abs() * (exponent.abs() * 32 + w.abs() * 64 + 64)};
}

template <int Sign>
Estimate root(Number z, Number) {
  return power(z, {z.re * 0 + Sign * 0.5, z.re * 0});
}

Estimate exponentialLessOne(Number z, Number) {
  auto [value, error] = exponential(z, z);
  return {{value.re + -1, value.im}, error + 8};
}

/// Near -1 the sum cancels.
Estimate logarithmOfSuccessor(Number z, Number) {
  Number next = {z.re + 1, z.im};
  auto [value, error] = logarithm(next, next);
  return {value, error + (z.abs() + 1) / next.abs() * 16};
}

Estimate sine(Number z, Number) {
  Real size = z.im.apply(Op::Cosh);
  return {
      {z.re.apply(Op::Sin) * size, z.re.apply(Op::Cos) * z.im.apply(Op::Sinh)},
      size * (z.abs() * 4 + 16)};
}

Estimate cosine(Number z, Number) {
  Real size = z.im.apply(Op::Cosh);
  return {{z.re.apply(Op::Cos) * size,
           -(z.re.apply(Op::Sin) * z.im.apply(Op::Sinh))},
          size * (z.abs() * 4 + 16)};
}

/// It loses as many digits as the cosine is small.
Estimate tangent(Number z, Number) {
  auto [divisor, error] = cosine(z, z);
  Number result = divide(sine(z, z).value, divisor).value;
  return {result, (result.abs() + 1) * (error / divisor.abs()) *
                      (error / divisor.abs())};
}

Estimate hyperbolicTangent(Number z, Number) {
  auto [value, error] = tangent({-z.im, z.re}, z);
  return {{value.im, -value.re}, error};
}

/// Whether the square of the larger part neither overflows nor underflows.
/// Algorithms differ on other numbers.
Reg isModerate(Builder &b, Number z, machine::Type type) {
  double limit =
      std::ldexp(1.0, machine::FloatFormat(type).maxExponent / 2 - 1);
  Real size = z.re.abs().max(z.im.abs());
  Reg isLarge = b.emit(Op::Or, {size.is(machine::Greater, 1 / limit),
                                size.is(machine::Equal, 0)});
  return b.emit(Op::And, {isLarge, size.is(machine::Less, limit)});
}

/// Where a function with a branch cut, or that grows fast, is decided.
enum Domain { Anywhere, OffTheCut, NearZero };

Reg isWithin(Builder &b, Domain domain, Number z, Number w) {
  if (domain == Anywhere)
    return b.constant(machine::Type::boolean(), 1);
  Reg isNear = b.emit(
      Op::And, {z.abs().is(machine::Less, 8), w.abs().is(machine::Less, 8)});
  return domain == NearZero
             ? isNear
             : b.emit(Op::And,
                      {isNear,
                       b.emit(Op::Or, {z.re.is(machine::Greater, 0),
                                       z.im.abs().is(machine::Greater, 0)})});
}

Rules::Rule estimated(Formula formula, Domain domain = Anywhere) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Regs parts = d.regs(op->getOperands());
    machine::Type type = parts[0].type;
    machine::FloatFormat format(type);
    Number z = {Real(b, parts[0]), Real(b, parts[1])};
    // An odd part out is an integer exponent.
    Number w = parts.size() % 2 ? Number{Real(b, parts.back()), Real(b, 0.0)}
                                : Number{Real(b, parts[parts.size() - 2]),
                                         Real(b, parts.back())};
    auto [value, error] = formula(z, w);
    Reg moderate =
        b.emit(Op::And, {isModerate(b, z, type), isModerate(b, w, type)});
    moderate = b.emit(Op::And, {moderate, isWithin(b, domain, z, w)});
    Regs results;
    for (Real part : {value.re, value.im}) {
      Reg fits = part.abs().is(machine::Less, format.largest() / 2);
      Real bound = error * format.epsilon();
      // Near a pole, the error outgrows its estimate.
      if (domain != Anywhere)
        fits = b.emit(
            Op::And,
            {fits, (bound / (part.abs() + 1)).is(machine::Less, 1.0 / 64)});
      results.push_back(decidedIf(b, b.emit(Op::And, {moderate, fits}),
                                  part.within(bound, type)));
    }
    // A real result takes only the first.
    d.define(op, results);
  };
}

} // namespace

void addComplexRules(Rules &rules) {
  rules.addTypes(appendComplexType);
  rules.add("complex.constant", decodeConstant);
  rules.identity("complex.create");
  rules.add("complex.re", decodePart<0>);
  rules.add("complex.im", decodePart<1>);
  rules.add("complex.bitcast", decodeBitcast);
  rules.elementwise("complex.add", Op::FAdd);
  rules.elementwise("complex.sub", Op::FSub);
  rules.elementwise("complex.neg", Op::FNeg);
  rules.add("complex.conj", decodeConjugate);
  rules.add("complex.eq", decodeComparison<true>);
  rules.add("complex.neq", decodeComparison<false>);
  rules.add("complex.angle", decodeAngle);
  rules.add("complex.mul", estimated(multiply));
  rules.add("complex.div", estimated(divide));
  rules.add("complex.abs", estimated(absolute));
  rules.add("complex.sign", estimated(sign));
  rules.add("complex.exp", estimated(exponential));
  rules.add("complex.log", estimated(logarithm));
  rules.add("complex.sqrt", estimated(root<1>, OffTheCut));
  rules.add("complex.rsqrt", estimated(root<-1>, OffTheCut));
  rules.add("complex.pow", estimated(power, OffTheCut));
  rules.add("complex.powi", estimated(power, OffTheCut));
  rules.add("complex.log1p", estimated(logarithmOfSuccessor, OffTheCut));
  rules.add("complex.expm1", estimated(exponentialLessOne, NearZero));
  rules.add("complex.sin", estimated(sine, NearZero));
  rules.add("complex.cos", estimated(cosine, NearZero));
  rules.add("complex.tan", estimated(tangent, NearZero));
  rules.add("complex.tanh", estimated(hyperbolicTangent, NearZero));
}

} // namespace phifuzz::reference
