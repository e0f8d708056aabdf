#include "oracles/refinement/Signature.h"

#include "oracles/machine/Scalar.h"
#include "oracles/reference/Decoder.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace phifuzz::refinement {

unsigned Port::registers() const {
  if (kind == Absent)
    return 0;
  return kind == Register ? lanes : 2 + 2 * shape.size();
}

Port::Layout Port::layoutFor(const Shape &sizes) const {
  Layout layout = {std::max<int64_t>(offset, 0), Shape(sizes.size())};
  // Saturating, since a type may state any size.
  uint64_t reach = 1;
  for (size_t i = sizes.size(); i-- > 0;) {
    bool isStated = !strides.empty() && strides[i] >= 0;
    uint64_t stride = isStated ? strides[i] : reach;
    layout.strides[i] = stride;
    reach = llvm::SaturatingMultiplyAdd<uint64_t>(
        std::max<int64_t>(sizes[i] - 1, 0), stride, reach);
  }
  reach = std::min<uint64_t>(
      llvm::SaturatingAdd<uint64_t>(reach, layout.offset), INT32_MAX);
  layout.span = llvm::is_contained(sizes, 0) ? 0 : reach;
  return layout;
}

Port portFor(Type type, reference::Decoder &decoder) {
  reference::Types types = decoder.typesOf(type);
  if (decoder.failed() || types.empty())
    return {};
  // A struct or an array of one scalar type is passed like a vector.
  if (types.front().kind != machine::Type::Pointer && llvm::all_equal(types))
    return {Port::Register, types.front(), static_cast<unsigned>(types.size())};
  auto shaped = dyn_cast<ShapedType>(type);
  if (!isa<MemRefType, RankedTensorType>(type)) {
    decoder.unsupported("arguments of " + type.getAbstractType().getName());
    return {};
  }

  Port port = portFor(shaped.getElementType(), decoder);
  port.kind = isa<MemRefType>(type) ? Port::MemRef : Port::Tensor;
  port.shape = Shape(shaped.getShape());
  auto memref = dyn_cast<MemRefType>(type);
  if (memref && !memref.getLayout().isIdentity()) {
    auto [strides, offset] = memref.getStridesAndOffset();
    if (llvm::any_of(strides, [](int64_t stride) {
          return stride < 0 && ShapedType::isStatic(stride);
        }))
      decoder.unsupported("arguments with a negative stride");
    port.strides = Shape(ArrayRef(strides));
    port.offset = offset;
  }
  return port;
}

machine::Value convert(machine::Value value, machine::Type from,
                       machine::Type to) {
  if (from.width == to.width)
    return value;
  machine::Instruction resize = {
      .op = machine::Op::ResizeS, .type = to, .from = from};
  if (from.isFloat()) {
    resize.op = machine::Op::FResize;
    return evaluateFloat(resize, value, value, value);
  }
  machine::Ending unused;
  value = evaluateInteger(resize, value, value, unused);
  if (from.width > to.width || to.kind == machine::Type::Index)
    return value;
  // Nothing says what a caller puts in the upper bits of an emulated integer.
  return tainted(value.bits, value.unknown() | (to.mask() & ~from.mask()),
                 lessKnown(value, machine::Value::undecided(to)));
}

} // namespace phifuzz::refinement
