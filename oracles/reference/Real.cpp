#include "oracles/reference/Real.h"

namespace phifuzz::reference {

constexpr machine::Type f64 = machine::Type::floating(64);

Real::Real(Builder &builder, Reg number) : builder(&builder), value(number) {
  if (number.type != f64)
    value = builder.convert(number.type.isFloat() ? Op::FResize : Op::SToF,
                            number, f64);
}

Real::Real(Builder &builder, double number)
    : builder(&builder), value(builder.floatConstant(f64, number)) {}

Real Real::apply(Op op) const { return {*builder, builder->emit(op, value)}; }

Real Real::apply(Op op, Real other) const {
  return {*builder, builder->emit(op, {value, other.value})};
}

Reg Real::is(unsigned relations, double other) const {
  return builder->compareFloats(relations, value, Real(*builder, other).value);
}

Reg Real::within(Real error, machine::Type type) const {
  Builder &b = *builder;
  // Any number from -1 to 1, so that a product with it is an error bound.
  Real noise(b, b.constant(f64, machine::Value::inexact(0, 1)));
  Real bound = error + machine::FloatFormat(type).smallestNormal();
  Reg near = decidedIf(b, b.emit(Op::IsFinite, bound.value),
                       (*this + noise * bound).value);
  return b.convert(Op::FResize,
                   b.select(b.emit(Op::IsFinite, value), near, value), type);
}

Reg decidedIf(Builder &b, Reg condition, Reg value) {
  return b.select(
      condition, value,
      b.constant(value.type, machine::Value::undecided(value.type)));
}

} // namespace phifuzz::reference
