#pragma once

// For ops that are defined by a formula over the real numbers and a bound on
// the error. Both are computed in f64.

#include "oracles/machine/FloatFormat.h"
#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

/// An f64 register, whose operators emit code.
class Real {
public:
  /// From a float, or a signed integer.
  Real(Builder &builder, Reg number);
  Real(Builder &builder, double number);

  Reg reg() const { return value; }
  Real apply(Op op) const;
  Real apply(Op op, Real other) const;
  Real abs() const { return apply(Op::FAbs); }
  Real max(Real other) const { return apply(Op::Maximum, other); }
  Real min(Real other) const { return apply(Op::Minimum, other); }

  Real operator-() const { return apply(Op::FNeg); }
  Real operator+(Real other) const { return apply(Op::FAdd, other); }
  Real operator-(Real other) const { return apply(Op::FSub, other); }
  Real operator*(Real other) const { return apply(Op::FMul, other); }
  Real operator/(Real other) const { return apply(Op::FDiv, other); }
  Real operator+(double other) const { return *this + Real(*builder, other); }
  Real operator*(double other) const { return *this * Real(*builder, other); }
  /// `relations` is a union of `machine::Relation`s.
  Reg is(unsigned relations, double other) const;

  /// Any float of `type` that lies within `error` of this, or within the
  /// smallest normal number. An infinity or a NaN stays one.
  Reg within(Real error, machine::Type type) const;

private:
  Builder *builder;
  Reg value;
};

/// `value` if `condition` holds, and else undecided.
Reg decidedIf(Builder &builder, Reg condition, Reg value);

} // namespace phifuzz::reference
