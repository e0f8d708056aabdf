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

Rules::Rule estimated(Formula formula) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Regs parts = d.regs(op->getOperands());
    machine::Type type = parts[0].type;
    machine::FloatFormat format(type);
    Number z = {Real(b, parts[0]), Real(b, parts[1])};
    Number w = {Real(b, parts[parts.size() - 2]), Real(b, parts.back())};
    auto [value, error] = formula(z, w);
    Reg moderate =
        b.emit(Op::And, {isModerate(b, z, type), isModerate(b, w, type)});
    Regs results;
    for (Real part : {value.re, value.im}) {
      Reg fits = part.abs().is(machine::Less, format.largest() / 2);
      results.push_back(decidedIf(b, b.emit(Op::And, {moderate, fits}),
                                  part.within(error * format.epsilon(), type)));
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
}

} // namespace phifuzz::reference
