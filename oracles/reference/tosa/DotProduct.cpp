#include "oracles/reference/tosa/DotProduct.h"

#include <cmath>

namespace phifuzz::reference::tosa {

static Reg variableFrom(Builder &b, Reg initial) {
  Reg variable = b.variable(initial.type);
  b.move(variable, initial);
  return variable;
}

DotProduct::DotProduct(Decoder &decoder, machine::Type accumulator)
    : d(decoder), b(decoder.builder()), accumulator(accumulator),
      one(accumulator.isFloat() ? Real(b, 1.0).reg()
                                : b.constant(accumulator, 1)),
      sum(variableFrom(b, b.constant(one.type, 0))),
      magnitudes(variableFrom(b, sum)), terms(variableFrom(b, d.index(0))) {}

Reg DotProduct::factor(Reg value, std::optional<Reg> point) const {
  if (value.type.isFloat() != accumulator.isFloat() ||
      value.type.width > accumulator.width)
    d.unsupported("this accumulator for a tosa op");
  if (accumulator.isFloat())
    return Real(b, value).reg();
  value = resize(d, value, accumulator);
  return point ? checked(d, Op::Sub, {value, resize(d, *point, accumulator)})
               : value;
}

void DotProduct::add(Reg x, Reg y, std::optional<Reg> magnitude) {
  if (!accumulator.isFloat())
    return b.move(sum, checked(d, Op::Add, {sum, b.mul(x, y)}));
  Real product = Real(b, x) * Real(b, y);
  Real bound = (magnitude ? Real(b, *magnitude) * Real(b, y) : product).abs();
  b.move({sum, magnitudes, terms},
         {(Real(b, sum) + product).reg(), (Real(b, magnitudes) + bound).reg(),
          b.add(terms, d.index(1))});
}

/// Each term, the bias and the result may lose a unit in the last place of
/// `magnitude`. A wider accumulator saves half of its further digits.
Reg DotProduct::rounded(Real value, Real magnitude, machine::Type type) const {
  machine::FloatFormat format(type), wide(accumulator);
  Real units =
      Real(b, terms) * std::ldexp(1.0, (format.fraction - wide.fraction) / 2) +
      2;
  Real error =
      units * (magnitude * format.epsilon() + 2 * format.smallestNormal());
  // Where some order overflows, only a NaN is certain.
  Reg fits = (magnitude + error).is(machine::Less, format.largest());
  Reg sumFits = Real(b, magnitudes).is(machine::Less, wide.largest() / 2);
  Reg isDecided = b.emit(Op::Or, {b.emit(Op::And, {fits, sumFits}),
                                  b.emit(Op::IsNaN, value.reg())});
  return decidedIf(b, isDecided, value.within(error, type));
}

Reg DotProduct::result(machine::Type type, std::optional<Reg> bias) const {
  if (type.isFloat() != accumulator.isFloat())
    d.unsupported("this accumulator for a tosa op");
  if (!accumulator.isFloat()) {
    Reg total = resizeExactly(d, sum, type);
    return bias ? checked(d, Op::Add, {total, resize(d, *bias, type)}) : total;
  }
  Real addend = bias ? Real(b, *bias) : Real(b, 0.0);
  return rounded(Real(b, sum) + addend, Real(b, magnitudes) + addend.abs(),
                 type);
}

Reg DotProduct::mean(machine::Type type, Reg count) const {
  Real divisor(b, count);
  return rounded(Real(b, sum) / divisor, Real(b, magnitudes) / divisor, type);
}

Reg greatestMagnitude(Decoder &d, const MemRef &tensor) {
  Builder &b = d.builder();
  Reg greatest = variableFrom(b, Real(b, 0.0).reg());
  d.forEachIndex(tensor.sizes, [&](llvm::ArrayRef<Reg> position) {
    Real element(b, elementAt(d, tensor, position));
    b.move(greatest, Real(b, greatest).max(element.abs()).reg());
  });
  return greatest;
}

} // namespace phifuzz::reference::tosa
