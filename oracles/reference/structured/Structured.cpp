#include "oracles/reference/structured/Structured.h"

using namespace mlir;

namespace phifuzz::reference {

static bool isEncoded(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getEncoding();
}

void addShapedRule(Rules &rules, StringRef name, Rules::Rule rule) {
  rules.add(name, [rule = std::move(rule)](Decoder &d, Operation *op) {
    if (llvm::any_of(op->getOperandTypes(), isEncoded) ||
        llvm::any_of(op->getResultTypes(), isEncoded))
      return d.unsupported("encoded tensors");
    rule(d, op);
  });
}

Regs resultSizes(Decoder &d, Operation *op, ValueRange dynamic) {
  return d.mixed(cast<ShapedType>(op->getResult(0).getType()).getShape(),
                 dynamic);
}

MemRef defineFresh(Decoder &d, Operation *op, ArrayRef<Reg> sizes) {
  Value result = op->getResult(0);
  auto type = cast<ShapedType>(result.getType());
  for (auto [size, declared] : llvm::zip(sizes, type.getShape()))
    if (ShapedType::isStatic(declared))
      requireSameExtent(d, size, d.index(declared));
  MemRef fresh = d.allocate(type.getElementType(), sizes);
  d.define(result, fresh);
  return fresh;
}

void requireSameExtent(Decoder &d, Reg a, Reg b) {
  Builder &builder = d.builder();
  if (a != b)
    builder.require(builder.emit(Op::Eq, {a, b}), "shapes that do not match");
}

MemRef window(Builder &b, MemRef whole, ArrayRef<Reg> offsets,
              ArrayRef<Reg> sizes) {
  for (auto [offset, stride] : llvm::zip(offsets, whole.strides))
    whole.offset = b.add(whole.offset, b.mul(offset, stride));
  whole.sizes = Regs(sizes);
  return whole;
}

void concatenate(Decoder &d, Operation *op, size_t dim) {
  Builder &b = d.builder();
  Regs sizes = d.memref(op->getOperand(0)).sizes;
  for (Value input : op->getOperands().drop_front())
    for (auto [other, size] : llvm::enumerate(d.memref(input).sizes)) {
      if (other == dim)
        sizes[dim] = b.add(sizes[dim], size);
      else
        requireSameExtent(d, sizes[other], size);
    }
  MemRef result = defineFresh(d, op, sizes);
  Regs offsets(sizes.size(), d.index(0));
  for (Value input : op->getOperands()) {
    MemRef part = d.memref(input);
    d.copy(part, window(b, result, offsets, part.sizes));
    offsets[dim] = b.add(offsets[dim], part.sizes[dim]);
  }
}

ArrayRef<int64_t> numbersOf(Operation *op, StringRef name) {
  auto numbers = op->getAttrOfType<DenseI64ArrayAttr>(name);
  return numbers ? numbers.asArrayRef() : ArrayRef<int64_t>();
}

} // namespace phifuzz::reference
