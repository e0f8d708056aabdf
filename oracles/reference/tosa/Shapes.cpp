// The ops on `!tosa.shape`, which is one index for each dimension. All but
// `const_shape` come from the draft of the specification's version 1.1.

#include "oracles/reference/tosa/Tosa.h"

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

constexpr StringLiteral outOfRange = "an extent out of range";

using Extent = Reg (*)(Decoder &, ArrayRef<Reg>);

template <Op Scalar>
Reg arithmetic(Decoder &d, ArrayRef<Reg> x) {
  return checked(d, Scalar, x);
}

template <Op Scalar>
Reg division(Decoder &d, ArrayRef<Reg> x) {
  require(d, Op::GeS, x[0], 0, outOfRange);
  require(d, Op::GtS, x[1], 0, outOfRange);
  return d.builder().emit(Scalar, x);
}

Reg powerOfTwo(Decoder &d, ArrayRef<Reg> x) {
  return checked(d, Op::Shl, {d.index(1), x[0]});
}

template <bool RoundsUp>
Reg logarithm(Decoder &d, ArrayRef<Reg> x) {
  Builder &b = d.builder();
  require(d, Op::GtS, x[0], 0, outOfRange);
  Reg counted = RoundsUp ? b.add(x[0], d.index(-1))
                         : b.emit(Op::ShrU, {x[0], d.index(1)});
  // The number of its digits, which no width of an index changes.
  Reg zeros = b.emit(Op::LeadingZeros, resize(d, counted, i64));
  return resize(d, b.emit(Op::Sub, {b.constant(i64, 64), zeros}),
                d.indexType());
}

void decodeConstant(Decoder &d, Operation *op) {
  Regs extents;
  for (machine::Value value : d.valuesOf(op->getAttr("values")))
    extents.push_back(d.builder().constant(d.indexType(), value));
  d.define(op, extents);
}

void decodeDim(Decoder &d, Operation *op) {
  d.define(op, d.memref(op->getOperand(0)).sizes[axisOf(op)]);
}

void decodeSlice(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  ArrayRef<Reg> shape = d.regs(op->getOperand(0));
  int64_t count = d.typesOf(op->getResultTypes()).size();
  if (count == 0 || shape.empty())
    return d.unsupported(op);
  Reg start = resize(d, onlyElement(d, op->getOperand(1)), d.indexType());
  require(d, Op::Eq, onlyElement(d, op->getOperand(2)), count, outOfRange);
  require(d, Op::GeS, start, 0, outOfRange);
  require(d, Op::LeS, start, std::ssize(shape) - count, outOfRange);
  Regs extents;
  for (int64_t i = 0; i < count; ++i)
    extents.push_back(
        b.pick(shape, b.add(start, d.index(i)), machine::Value::poison()));
  d.define(op, extents);
}

} // namespace

void addShapeRules(Rules &rules) {
  static constexpr std::pair<StringRef, Extent> table[] = {
      {"tosa.add_shape", arithmetic<Op::Add>},
      {"tosa.sub_shape", arithmetic<Op::Sub>},
      {"tosa.mul_shape", arithmetic<Op::Mul>},
      {"tosa.max_shape", arithmetic<Op::MaxS>},
      {"tosa.min_shape", arithmetic<Op::MinS>},
      {"tosa.div_ceil_shape", division<Op::CeilDivS>},
      {"tosa.div_floor_shape", division<Op::DivS>},
      {"tosa.mod_shape", division<Op::RemS>},
      {"tosa.exp2_shape", powerOfTwo},
      {"tosa.log2_ceil_shape", logarithm<true>},
      {"tosa.log2_floor_shape", logarithm<false>},
  };
  for (auto [name, extent] : table)
    rules.add(name, [extent](Decoder &d, Operation *op) {
      d.mapLanes(op, [&](ArrayRef<Reg> x) { return extent(d, x); });
    });
  rules.add("tosa.const_shape", decodeConstant);
  rules.identity("tosa.concat_shape");
  rules.add("tosa.slice_shape", decodeSlice);
  addRule(rules, "dim", Anything, decodeDim);
}

} // namespace phifuzz::reference::tosa
