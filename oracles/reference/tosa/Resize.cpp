#include "oracles/reference/tosa/DotProduct.h"

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

/// One axis of a `tosa.resize`, which grows by `numerator / denominator`.
struct Ruler {
  Reg size, numerator, denominator, offset, border;

  /// A place `rest / numerator` of the way between two elements.
  struct Place {
    Reg low, high, rest;
  };

  Reg extent(Decoder &d) const {
    constexpr StringLiteral badScale = "a scale that does not fit its image";
    Builder &b = d.builder();
    auto requireWithin = [&](Reg x, Reg lowest, Reg limit) {
      require(d, Op::GeS, x, lowest, badScale);
      require(d, Op::LtS, x, limit, badScale);
    };
    auto times = [&](int64_t n) { return b.mul(numerator, d.index(n)); };
    requireWithin(numerator, d.index(1), d.index(2049));
    requireWithin(denominator, d.index(1), times(16));
    requireWithin(offset, times(-1), times(16));
    requireWithin(border, times(-16), numerator);
    Reg travel = b.add(b.mul(b.add(size, d.index(-1)), numerator),
                       b.emit(Op::Sub, {border, offset}));
    require(d, Op::Eq, b.emit(Op::RemS, {travel, denominator}), 0, badScale);
    Reg result = b.add(b.emit(Op::DivS, {travel, denominator}), d.index(1));
    for (Reg either : {size, result})
      requireWithin(either, d.index(1), d.index(16384));
    return result;
  }

  Place placeOf(Decoder &d, Reg output) const {
    Builder &b = d.builder();
    Reg scaled = b.add(b.mul(output, denominator), offset);
    Reg i = b.emit(Op::FloorDivS, {scaled, numerator});
    return {b.emit(Op::MaxS, {i, d.index(0)}),
            b.emit(Op::MinS, {b.add(i, d.index(1)), b.add(size, d.index(-1))}),
            b.emit(Op::Sub, {scaled, b.mul(i, numerator)})};
  }

  /// Clears `isSure` if the fraction, as a float of `type`, rounds to a half.
  Reg nearest(Decoder &d, Reg output, machine::Type type, Reg &isSure) const {
    Builder &b = d.builder();
    Place place = placeOf(d, output);
    Reg isHigh = b.emit(Op::GeS, {b.add(place.rest, place.rest), numerator});
    if (type.isFloat()) {
      Reg fraction = b.emit(Op::FDiv, {b.convert(Op::SToF, place.rest, type),
                                       b.convert(Op::SToF, numerator, type)});
      Reg seemsHigh =
          Real(b, fraction).is(machine::Greater | machine::Equal, 0.5);
      isSure = b.emit(Op::And, {isSure, b.emit(Op::Eq, {isHigh, seemsHigh})});
    }
    return b.select(isHigh, place.high, place.low);
  }
};

/// The four neighbours, weighted in units of both numerators. An f64 holds that
/// exactly for integers.
Real interpolate(Decoder &d, const MemRef &input, const Ruler &rows,
                 const Ruler &columns, ArrayRef<Reg> at) {
  Builder &b = d.builder();
  Ruler::Place y = rows.placeOf(d, at[1]), x = columns.placeOf(d, at[2]);
  auto mix = [&](const Ruler &ruler, Reg rest, Real low, Real high) {
    return low * Real(b, b.emit(Op::Sub, {ruler.numerator, rest})) +
           high * Real(b, rest);
  };
  auto alongRow = [&](Reg row) {
    Real left(b, elementAt(d, input, {at[0], row, x.low, at[3]}));
    Real right(b, elementAt(d, input, {at[0], row, x.high, at[3]}));
    return mix(columns, x.rest, left, right);
  };
  Real above = alongRow(y.low), below = alongRow(y.high);
  return mix(rows, y.rest, above, below);
}

void decodeResize(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef input = d.memref(op->getOperand(0));
  machine::Type type = resultType(d, op);
  if (type.isFloat() != d.scalarType(input.element).isFloat() ||
      (!type.isFloat() && isBilinear(op) &&
       d.scalarType(input.element).width > 16))
    return d.unsupported(op);
  ArrayRef<Reg> scales = d.regs(op->getOperand(1));
  ArrayRef<Reg> offsets = d.regs(op->getOperand(2));
  ArrayRef<Reg> borders = d.regs(op->getOperand(3));
  Ruler rows = {input.sizes[1], scales[0], scales[1], offsets[0], borders[0]};
  Ruler columns = {input.sizes[2], scales[2], scales[3], offsets[1],
                   borders[1]};
  Regs sizes = {input.sizes[0], rows.extent(d), columns.extent(d),
                input.sizes[3]};
  if (!isBilinear(op))
    return generate(d, op, sizes, [&](ArrayRef<Reg> at) {
      Reg isSure = b.constant(machine::Type::boolean(), 1);
      Regs from = {at[0], rows.nearest(d, at[1], type, isSure),
                   columns.nearest(d, at[2], type, isSure), at[3]};
      return decidedIf(b, isSure, elementAt(d, input, from));
    });
  if (!type.isFloat())
    return generate(d, op, sizes, [&](ArrayRef<Reg> at) {
      Reg sum = interpolate(d, input, rows, columns, at).reg();
      return resizeExactly(d, b.convert(Op::FToS, sum, i64), type);
    });

  machine::FloatFormat format(type);
  Real magnitude(b, greatestMagnitude(d, input));
  Real error = magnitude * std::max(20 * format.epsilon(), 0.006);
  // Beyond that, a step on the way may overflow.
  Reg fits = magnitude.is(machine::Less, format.largest() / 2);
  Real unit(b, b.mul(rows.numerator, columns.numerator));
  generate(d, op, sizes, [&](ArrayRef<Reg> at) {
    Real mean = interpolate(d, input, rows, columns, at) / unit;
    return decidedIf(b, fits, mean.within(error, type));
  });
}

} // namespace

void addResizeRule(Rules &rules) {
  addRule(rules, "resize", Numbers, decodeResize);
}

} // namespace phifuzz::reference::tosa
