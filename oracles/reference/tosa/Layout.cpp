// The ops that only move elements.

#include "oracles/reference/tosa/Tosa.h"

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

/// Defines the op's result as a copy of a view.
void defineAs(Decoder &d, Operation *op, const MemRef &view) {
  generate(d, op, view.sizes,
           [&](ArrayRef<Reg> at) { return elementAt(d, view, at); });
}

/// An extent of -1 is MLIR's way to say "whatever remains".
Reg unlessOpen(Decoder &d, Reg extent, Reg remainder) {
  Builder &b = d.builder();
  return b.select(b.emit(Op::Eq, {extent, d.index(-1)}), remainder, extent);
}

void decodeIdentity(Decoder &d, Operation *op) {
  defineAs(d, op, d.memref(op->getOperand(0)));
}

void decodeReshape(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto volumeOf = [&](ArrayRef<Reg> sizes) {
    Reg volume = d.index(1);
    for (Reg size : sizes)
      volume = checked(d, Op::Mul, {volume, b.emit(Op::Abs, size)});
    return volume;
  };
  MemRef flat = d.clone(d.memref(op->getOperand(0)));
  Regs sizes(d.regs(op->getOperand(1)));
  Reg volume = volumeOf(flat.sizes);
  Reg remainder = b.emit(Op::DivS, {volume, volumeOf(sizes)});
  for (Reg &size : sizes) {
    size = unlessOpen(d, size, remainder);
    require(d, Op::GtS, size, 0, "a tensor without elements");
  }
  requireSameExtent(d, volume, volumeOf(sizes));
  defineAs(d, op, d.contiguous(flat.base, flat.element, sizes));
}

void decodeReverse(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef view = d.memref(op->getOperand(0));
  unsigned axis = axisOf(op);
  if (axis >= view.rank())
    return d.unsupported(op);
  Reg last = b.add(view.sizes[axis], d.index(-1));
  view.offset = b.add(view.offset, b.mul(last, view.strides[axis]));
  view.strides[axis] = b.mul(view.strides[axis], d.index(-1));
  defineAs(d, op, view);
}

void decodeTranspose(Decoder &d, Operation *op) {
  MemRef input = d.memref(op->getOperand(0)), view = input;
  for (auto [to, from] : llvm::enumerate(
           op->getAttrOfType<DenseI32ArrayAttr>("perms").asArrayRef())) {
    view.sizes[to] = input.sizes[from];
    view.strides[to] = input.strides[from];
  }
  defineAs(d, op, view);
}

void decodeSlice(Decoder &d, Operation *op) {
  constexpr StringLiteral outside = "a slice that is empty or reaches outside";
  Builder &b = d.builder();
  MemRef input = d.memref(op->getOperand(0));
  ArrayRef<Reg> start = d.regs(op->getOperand(1));
  Regs sizes(d.regs(op->getOperand(2)));
  for (auto [first, size, whole] : llvm::zip(start, sizes, input.sizes)) {
    require(d, Op::LtU, first, whole, outside);
    Reg remainder = b.emit(Op::Sub, {whole, first});
    size = unlessOpen(d, size, remainder);
    require(d, Op::LtU, b.add(size, d.index(-1)), remainder, outside);
  }
  defineAs(d, op, window(b, input, start, sizes));
}

void decodeTile(Decoder &d, Operation *op) {
  MemRef input = d.memref(op->getOperand(0));
  Regs sizes;
  for (auto [size, copies] :
       llvm::zip(input.sizes, d.regs(op->getOperand(1)))) {
    require(d, Op::GtS, copies, 0, "a tensor without elements");
    sizes.push_back(checked(d, Op::Mul, {size, copies}));
  }
  generate(d, op, sizes, [&](ArrayRef<Reg> at) {
    Regs from;
    for (auto [i, size] : llvm::zip(at, input.sizes))
      from.push_back(d.builder().emit(Op::RemU, {i, size}));
    return elementAt(d, input, from);
  });
}

void decodePad(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef input = d.memref(op->getOperand(0));
  ArrayRef<Reg> pads = d.regs(op->getOperand(1));
  if (pads.size() != 2 * input.sizes.size())
    return d.unsupported(op);
  for (Reg pad : pads)
    require(d, Op::GeS, pad, 0, "negative padding");
  Regs start, sizes;
  for (auto [axis, size] : llvm::enumerate(input.sizes)) {
    start.push_back(pads[2 * axis]);
    sizes.push_back(b.add(b.add(start.back(), size), pads[2 * axis + 1]));
  }
  Reg filler = onlyElement(d, op->getOperand(2));
  generate(d, op, sizes, [&](ArrayRef<Reg>) { return filler; });
  if (!d.failed())
    d.copy(input, window(b, d.memref(op->getResult(0)), start, input.sizes));
}

void decodeConcat(Decoder &d, Operation *op) {
  if (axisOf(op) >= d.memref(op->getOperand(0)).rank())
    return d.unsupported(op);
  concatenate(d, op, axisOf(op));
}

/// The position among the values that `at` names through `indices`.
Regs lookUp(Decoder &d, const MemRef &indices, ArrayRef<Reg> at) {
  Reg row = elementAt(d, indices, at.take_front(2));
  return {at[0], resize(d, row, d.indexType()), at[2]};
}

void decodeGather(Decoder &d, Operation *op) {
  MemRef values = d.memref(op->getOperand(0));
  MemRef indices = d.memref(op->getOperand(1));
  requireSameExtent(d, values.sizes[0], indices.sizes[0]);
  generate(d, op, {values.sizes[0], indices.sizes[1], values.sizes[2]},
           [&](ArrayRef<Reg> at) {
             return elementAt(d, values, lookUp(d, indices, at));
           });
}

void decodeScatter(Decoder &d, Operation *op) {
  MemRef values = d.memref(op->getOperand(0));
  MemRef indices = d.memref(op->getOperand(1));
  MemRef updates = d.memref(op->getOperand(2));
  requireSameExtent(d, values.sizes[0], indices.sizes[0]);
  for (auto [size, expected] :
       llvm::zip(updates.sizes,
                 Regs{values.sizes[0], indices.sizes[1], values.sizes[2]}))
    requireSameExtent(d, size, expected);
  d.forEachIndex(indices.sizes, [&](ArrayRef<Reg> at) {
    d.forEachIndex(at[1], [&](ArrayRef<Reg> earlier) {
      require(d, Op::Ne, elementAt(d, indices, at),
              elementAt(d, indices, {at[0], earlier[0]}),
              "indices that are not unique");
    });
  });
  defineAs(d, op, values);
  if (d.failed())
    return;
  MemRef result = d.memref(op->getResult(0));
  d.forEachIndex(updates.sizes, [&](ArrayRef<Reg> at) {
    d.store(d.load(updates, at), result, lookUp(d, indices, at));
  });
}

} // namespace

void addLayoutRules(Rules &rules) {
  static constexpr std::pair<StringRef, void (*)(Decoder &, Operation *)>
      table[] = {
          {"concat", decodeConcat},     {"gather", decodeGather},
          {"identity", decodeIdentity}, {"pad", decodePad},
          {"reshape", decodeReshape},   {"reverse", decodeReverse},
          {"scatter", decodeScatter},   {"slice", decodeSlice},
          {"tile", decodeTile},         {"transpose", decodeTranspose},
      };
  for (auto [name, rule] : table)
    addRule(rules, name, Anything, rule);
}

} // namespace phifuzz::reference::tosa
