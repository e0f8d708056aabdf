// The ops that combine whole rows: reductions, matmul and Fourier transforms.

#include "oracles/reference/tosa/DotProduct.h"

#include <numbers>

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

/// The elements of a tensor along one axis.
struct Row {
  Decoder &d;
  const MemRef &tensor;
  Regs start;
  unsigned axis;

  Reg at(Reg i) const {
    Regs position = start;
    position[axis] = i;
    return elementAt(d, tensor, position);
  }

  Reg length() const { return tensor.sizes[axis]; }

  Reg fold(function_ref<Reg(Reg, Reg)> combine) const {
    auto step = [&](Reg i, ArrayRef<Reg> sofar) {
      return Regs{combine(sofar[0], at(i))};
    };
    return d.builder()
        .loop(d.index(1), length(), d.index(1), at(d.index(0)), step)
        .front();
  }
};

using Reducer = Reg (*)(Decoder &, Operation *, const Row &);

Rules::Rule alongAxis(Reducer reducer, bool keepsAxis = true) {
  return [=](Decoder &d, Operation *op) {
    MemRef input = d.memref(op->getOperand(0));
    unsigned axis = axisOf(op);
    if (axis >= input.rank())
      return d.unsupported(op);
    Regs sizes = input.sizes;
    sizes[axis] = d.index(1);
    if (!keepsAxis)
      sizes.erase(sizes.begin() + axis);
    generate(d, op, sizes, [&](ArrayRef<Reg> position) {
      Regs start(position);
      if (!keepsAxis)
        start.insert(start.begin() + axis, d.index(0));
      return reducer(d, op, {d, input, start, axis});
    });
  };
}

template <Op Combiner>
Reg logical(Decoder &d, Operation *, const Row &row) {
  return row.fold(
      [&](Reg x, Reg y) { return d.builder().emit(Combiner, {x, y}); });
}

template <bool IsMaximum>
Reg extremum(Decoder &d, Operation *op, const Row &row) {
  Extremum extremum(d, op, IsMaximum);
  Reg found = row.fold([&](Reg x, Reg y) { return extremum.of(x, y); });
  // A lone zero, too, may lose its sign.
  return extremum.of(found, extremum.neutral());
}

Reg product(Decoder &d, Operation *, const Row &row) {
  return row.fold([&](Reg x, Reg y) {
    return x.type.isFloat()
               ? d.builder().emit(Op::FMul, {x, y}, machine::Reassociate)
               : d.builder().mul(x, y);
  });
}

Reg sum(Decoder &d, Operation *op, const Row &row) {
  DotProduct dot(d, resultType(d, op));
  d.forEachIndex(row.length(),
                 [&](ArrayRef<Reg> i) { dot.add(dot.factor(row.at(i[0]))); });
  return dot.result(resultType(d, op));
}

/// The first of the greatest. A NaN is above all numbers, or else below them.
Reg argmax(Decoder &d, Operation *op, const Row &row) {
  Builder &b = d.builder();
  auto exceeds = [&](Reg x, Reg best) {
    if (!x.type.isFloat())
      return b.emit(Op::GtS, {x, best});
    Reg byNaN = b.emit(ignoresNaN(op) ? Op::LtU : Op::GtU,
                       {b.emit(Op::IsNaN, x), b.emit(Op::IsNaN, best)});
    return b.emit(Op::Or, {byNaN, b.compareFloats(machine::Greater, x, best)});
  };
  auto step = [&](Reg i, ArrayRef<Reg> best) {
    Reg x = row.at(i), isBetter = exceeds(x, best[1]);
    return Regs{b.select(isBetter, i, best[0]), b.select(isBetter, x, best[1])};
  };
  Regs best = b.loop(d.index(1), row.length(), d.index(1),
                     {d.index(0), row.at(d.index(0))}, step);
  return resizeExactly(d, best[0], resultType(d, op));
}

void decodeMatmul(Decoder &d, Operation *op) {
  MemRef left = d.memref(op->getOperand(0));
  MemRef right = d.memref(op->getOperand(1));
  Reg leftPoint = zeroPoint(d, op->getOperand(2));
  Reg rightPoint = zeroPoint(d, op->getOperand(3));
  requireSameExtent(d, left.sizes[0], right.sizes[0]);
  requireSameExtent(d, left.sizes[2], right.sizes[1]);
  Regs sizes = {left.sizes[0], left.sizes[1], right.sizes[2]};
  generate(d, op, sizes, [&](ArrayRef<Reg> at) {
    DotProduct dot(d, resultType(d, op));
    d.forEachIndex(left.sizes[2], [&](ArrayRef<Reg> k) {
      Reg x = dot.factor(elementAt(d, left, {at[0], at[1], k[0]}), leftPoint);
      Reg y = dot.factor(elementAt(d, right, {at[0], k[0], at[2]}), rightPoint);
      dot.add(x, y);
    });
    return dot.result(resultType(d, op));
  });
}

/// `tosa.fft2d`, and `tosa.rfft2d`, which has no imaginary input and gives half
/// of each row. The bound takes each coefficient as 1, with a rounded angle.
void decodeFourier(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  machine::Type type = resultType(d, op);
  MemRef real = d.memref(op->getOperand(0));
  std::optional<MemRef> imaginary;
  Regs plane = {real.sizes[1], real.sizes[2]}, sizes = real.sizes;
  for (Reg size : plane)
    require(d, Op::Eq, b.emit(Op::PopCount, size), 1,
            "an extent that is no power of two");
  Real magnitude(b, greatestMagnitude(d, real));
  if (op->getNumOperands() == 2) {
    imaginary = d.memref(op->getOperand(1));
    for (auto [size, other] : llvm::zip(sizes, imaginary->sizes))
      requireSameExtent(d, size, other);
    magnitude = magnitude + Real(b, greatestMagnitude(d, *imaginary));
  } else {
    sizes[2] = b.add(b.emit(Op::ShrU, {sizes[2], d.index(1)}), d.index(1));
  }
  Real terms(b, b.mul(plane[0], plane[1]));
  Real total = magnitude * terms;
  machine::FloatFormat format(type);
  Real error = total * (terms * 2 + 32) * format.epsilon();
  Reg fits = total.is(machine::Less, format.largest() / 2);

  MemRef results[] = {defineFresh(d, op, sizes),
                      d.allocate(real.element, sizes)};
  d.define(op->getResult(1), results[1]);
  double turn = (isSet(op, "inverse") ? -2 : 2) * std::numbers::pi;
  d.forEachIndex(sizes, [&](ArrayRef<Reg> to) {
    Reg zero = Real(b, 0.0).reg();
    Regs sums = {b.variable(zero.type), b.variable(zero.type)};
    b.move(sums, {zero, zero});
    d.forEachIndex(plane, [&](ArrayRef<Reg> from) {
      auto phase = [&](unsigned i) {
        Reg steps = b.emit(Op::RemU, {b.mul(from[i], to[i + 1]), plane[i]});
        return Real(b, steps) / Real(b, plane[i]);
      };
      Real angle = (phase(0) + phase(1)) * turn;
      Real cosine = angle.apply(Op::Cos), sine = angle.apply(Op::Sin);
      Regs at = {to[0], from[0], from[1]};
      Real x(b, elementAt(d, real, at));
      Real y(b, imaginary ? elementAt(d, *imaginary, at) : zero);
      b.move(sums, {(Real(b, sums[0]) + x * cosine + y * sine).reg(),
                    (Real(b, sums[1]) + y * cosine - x * sine).reg()});
    });
    for (auto [part, result] : llvm::zip(sums, results))
      d.store(decidedIf(b, fits, Real(b, part).within(error, type)), result,
              to);
  });
}

} // namespace

void addReductionRules(Rules &rules) {
  addRule(rules, "reduce_all", Booleans, alongAxis(logical<Op::And>));
  addRule(rules, "reduce_any", Booleans, alongAxis(logical<Op::Or>));
  addRule(rules, "reduce_max", Numbers, alongAxis(extremum<true>));
  addRule(rules, "reduce_min", Numbers, alongAxis(extremum<false>));
  addRule(rules, "reduce_product", Numbers, alongAxis(product));
  addRule(rules, "reduce_sum", Numbers, alongAxis(sum));
  addRule(rules, "argmax", Numbers, alongAxis(argmax, /*keepsAxis=*/false));
  addRule(rules, "matmul", Numbers, decodeMatmul);
  addRule(rules, "fft2d", Floats, decodeFourier);
  addRule(rules, "rfft2d", Floats, decodeFourier);
}

} // namespace phifuzz::reference::tosa
