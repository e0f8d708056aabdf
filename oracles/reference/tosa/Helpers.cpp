// The conditions, tensors and scalars of Tosa.h.

#include "oracles/reference/tosa/Tosa.h"

#include <cmath>

using namespace mlir;

namespace phifuzz::reference::tosa {

void assume(Decoder &d, Reg condition, machine::Cause otherwise) {
  Builder &b = d.builder();
  machine::Type type = condition.type;
  b.require(
      b.select(b.emit(Op::Freeze, condition), b.constant(type, 1),
               b.constant(type, machine::Value::undecided(type, otherwise))),
      "operands that make a result unpredictable");
}

void require(Decoder &d, Op comparison, Reg a, Reg b, StringRef otherwise) {
  d.builder().require(d.builder().emit(comparison, {a, b}), otherwise);
}

void require(Decoder &d, Op comparison, Reg a, int64_t b, StringRef otherwise) {
  require(d, comparison, a, d.builder().constant(a.type, b), otherwise);
}

machine::Type resultType(Decoder &d, Operation *op) {
  return d.scalarType(op->getResult(0).getType());
}

Reg elementAt(Decoder &d, const MemRef &tensor, ArrayRef<Reg> position) {
  return d.load(tensor, position).front();
}

Reg onlyElement(Decoder &d, Value tensor) {
  MemRef view = d.memref(tensor);
  for (Reg size : view.sizes)
    requireSameExtent(d, size, d.index(1));
  return elementAt(d, view, Regs(view.rank(), d.index(0)));
}

Reg zeroPoint(Decoder &d, Value tensor) {
  Builder &b = d.builder();
  Reg point = onlyElement(d, tensor), zero = b.constant(point.type, 0);
  if (point.type != machine::Type::integer(8))
    b.require(point.type.isFloat()
                  ? b.compareFloats(machine::Equal, point, zero)
                  : b.emit(Op::Eq, {point, zero}),
              "a zero point for another type than i8");
  return point;
}

MemRef broadcast(Decoder &d, MemRef tensor, ArrayRef<Reg> sizes) {
  Builder &b = d.builder();
  for (auto [own, stride, size] :
       llvm::zip(tensor.sizes, tensor.strides, sizes)) {
    Reg repeats = b.emit(Op::Eq, {own, d.index(1)});
    requireSameExtent(d, b.select(repeats, size, own), size);
    stride = b.select(repeats, d.index(0), stride);
    own = size;
  }
  return tensor;
}

void generate(Decoder &d, Operation *op, ArrayRef<Reg> sizes,
              function_ref<Reg(ArrayRef<Reg>)> element) {
  if (std::cmp_not_equal(cast<ShapedType>(op->getResult(0).getType()).getRank(),
                         sizes.size()))
    return d.unsupported(op);
  MemRef result = defineFresh(d, op, sizes);
  d.forEachIndex(sizes, [&](ArrayRef<Reg> position) {
    Reg value = element(position);
    // The dialect admits mixes of types that the specification does not.
    if (value.type != resultType(d, op))
      return d.unsupported(op);
    d.store(value, result, position);
  });
}

void mapElements(Decoder &d, Operation *op, unsigned count,
                 function_ref<Reg(ArrayRef<Reg>)> element) {
  SmallVector<MemRef, 3> inputs;
  Regs sizes = d.memref(op->getOperand(0)).sizes;
  for (Value operand : op->getOperands().take_front(count)) {
    inputs.push_back(d.memref(operand));
    if (inputs.back().rank() != sizes.size())
      return d.unsupported(op);
    for (auto [size, own] : llvm::zip(sizes, inputs.back().sizes))
      if (size != own)
        size = d.builder().emit(Op::MaxS, {size, own});
  }
  for (MemRef &input : inputs)
    input = broadcast(d, input, sizes);
  generate(d, op, sizes, [&](ArrayRef<Reg> position) {
    Regs operands;
    for (const MemRef &input : inputs)
      operands.push_back(elementAt(d, input, position));
    return element(operands);
  });
}

Reg resize(Decoder &d, Reg value, machine::Type to) {
  return value.type == to ? value : d.builder().convert(Op::ResizeS, value, to);
}

Reg resizeExactly(Decoder &d, Reg value, machine::Type to) {
  Reg resized = resize(d, value, to);
  if (to.width < value.type.width)
    assume(d,
           d.builder().emit(Op::Eq, {resize(d, resized, value.type), value}));
  return resized;
}

Reg saturate(Decoder &d, Reg value, machine::Type to, bool isUnsigned) {
  Builder &b = d.builder();
  Reg low = b.constant(value.type, isUnsigned ? 0 : -to.signBit());
  Reg high = b.constant(value.type, isUnsigned ? to.mask() : to.signBit() - 1);
  return resize(d, b.emit(Op::MinS, {b.emit(Op::MaxS, {value, low}), high}),
                to);
}

Reg checked(Decoder &d, Op op, ArrayRef<Reg> operands) {
  Builder &b = d.builder();
  Reg result = b.emit(op, operands, machine::NoSignedWrap);
  // An overflow gives poison, which alone fails this test.
  assume(d, b.emit(Op::Eq, {result, result}));
  return result;
}

Reg scale(Decoder &d, Reg value, Reg multiplier, Reg shift, Rounding rounding) {
  Builder &b = d.builder();
  auto number = [&](int64_t n) { return b.constant(i64, n); };
  value = resize(d, value, i64);
  shift = resize(d, shift, i64);
  Reg half = b.emit(Op::ShrU, {b.emit(Op::Shl, {number(1), shift}), number(1)});
  if (rounding == Rounding::Double) {
    Reg away = b.select(b.emit(Op::LtS, {value, number(0)}), number(-(1 << 30)),
                        number(1 << 30));
    half = b.add(
        half, b.select(b.emit(Op::GtS, {shift, number(31)}), away, number(0)));
  }
  Reg product = b.mul(value, resize(d, multiplier, i64));
  return b.emit(
      Op::ShrS,
      {b.emit(Op::Add, {product, half}, machine::NoSignedWrap), shift});
}

Reg scale32(Decoder &d, Reg value, Reg multiplier, Reg shift,
            Rounding rounding) {
  Builder &b = d.builder();
  value = resize(d, value, i64);
  Reg limit = b.emit(
      Op::Shl, {b.constant(i64, 1), b.add(shift, b.constant(shift.type, -1))});
  assume(d, b.emit(Op::LtU, {b.add(value, limit), b.add(limit, limit)}));
  return resize(d, scale(d, value, multiplier, shift, rounding), i32);
}

Extremum::Extremum(Decoder &d, Operation *source, bool isMaximum)
    : b(d.builder()), type(d.scalarType(source->getOperand(0).getType())) {
  if (!type.isFloat())
    op = isMaximum ? Op::MaxS : Op::MinS;
  else if (ignoresNaN(source))
    op = isMaximum ? Op::MaxNum : Op::MinNum;
  else
    op = isMaximum ? Op::Maximum : Op::Minimum;
}

Reg Extremum::of(Reg x, Reg y) const {
  return b.emit(op, {x, y}, machine::NoSignedZeros);
}

Reg Extremum::neutral() const {
  if (!type.isFloat())
    return b.constant(type, type.signBit() - (op == Op::MinS));
  if (op == Op::MaxNum || op == Op::MinNum)
    return b.floatConstant(type, NAN);
  return b.floatConstant(type, op == Op::Maximum ? -INFINITY : INFINITY);
}

} // namespace phifuzz::reference::tosa
