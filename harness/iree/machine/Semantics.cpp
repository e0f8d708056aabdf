#include "harness/iree/machine/Semantics.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

namespace phifuzz::iree {

static bool appendOwnType(Decoder &d, Type type, reference::Types &types) {
  auto opaque = dyn_cast<OpaqueType>(type);
  if (!opaque)
    return false;
  std::string name = (opaque.getDialectNamespace().getValue() + "." +
                      opaque.getTypeData().split('<').first)
                         .str();
  // Work runs in program order, on one device.
  if (llvm::is_contained({"hal.device", "stream.timepoint"}, name))
    return true;
  types.push_back(machine::Type::pointer());
  if (name == "hal.buffer_view")
    types.append(maxViewRank, d.indexType());
  RankedTensorType bound = boundTensorOf(type);
  return bound ? !bound.getEncoding()
               : llvm::is_contained({"hal.buffer_view", "stream.binding",
                                     "stream.file", "stream.resource",
                                     "util.buffer"},
                                    name);
}

Semantics::Semantics(Operation *stage, Shaders &shaders)
    : stage(stage), shaders(shaders) {
  rules.addTypes(appendOwnType);
  for (auto add : {addHostRules, addFlowRules, addStreamRules, addAsyncRules,
                   addKernelRules})
    add(*this);
}

bool isNamed(Operation *op, StringRef name) {
  return op && op->getName().getStringRef() == name;
}

Operation *childCalled(Operation *parent, StringRef symbol) {
  if (!parent || parent->getNumRegions() == 0)
    return nullptr;
  for (Operation &op : parent->getRegion(0).getOps())
    if (auto name = op.getAttrOfType<StringAttr>("sym_name");
        name && name == symbol)
      return &op;
  return nullptr;
}

ValueRange segment(Operation *op, unsigned number) {
  auto sizes = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  if (!sizes || number >= sizes.size())
    return {};
  return op->getOperands().slice(
      llvm::sum_of(sizes.asArrayRef().take_front(number)), sizes[number]);
}

int64_t numberAt(Operation *op, StringRef name) {
  auto number = op->getAttrOfType<IntegerAttr>(name);
  return number ? number.getValue().getSExtValue() : 0;
}

SmallVector<int64_t> numbersIn(Attribute attribute, StringRef key) {
  SmallVector<int64_t> numbers;
  std::string text = attribute ? debugString(attribute) : "";
  StringRef rest = StringRef(text).split(key.str() + " = ").second;
  bool isList = rest.consume_front("[");
  for (int64_t number = 0; !rest.consumeInteger(10, number);) {
    numbers.push_back(number);
    if (!isList || !rest.consume_front(", "))
      break;
  }
  return numbers;
}

RankedTensorType boundTensorOf(Type type) {
  auto opaque = dyn_cast<OpaqueType>(type);
  if (!opaque || !opaque.getTypeData().starts_with("dispatch.tensor<"))
    return nullptr;
  // `dispatch.tensor<readonly:tensor<4xf32>>`.
  return dyn_cast_or_null<RankedTensorType>(
      parseType(opaque.getTypeData().split(':').second.drop_back().str(),
                type.getContext()));
}

MemRef rowsAt(Decoder &d, Reg base, Type type, ValueRange extents) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    shaped = boundTensorOf(type);
  if (auto tensor = dyn_cast<RankedTensorType>(shaped);
      tensor && tensor.getEncoding())
    d.unsupported("tensors with an encoding");
  Type element = shaped.getElementType();
  // IREE packs those, and the machine does not.
  if (unsigned width = d.scalarType(element).width; width > 1 && width < 8)
    d.unsupported("buffers of less than a byte an element");
  return d.contiguous(base, element, d.mixed(shaped.getShape(), extents));
}

MemRef partOf(Decoder &d, MemRef whole, ArrayRef<Reg> offsets,
              ArrayRef<Reg> sizes, ArrayRef<Reg> steps) {
  reference::Builder &b = d.builder();
  for (unsigned i = 0; i < whole.rank(); ++i) {
    Reg step = steps.empty() ? d.index(1) : steps[i];
    Reg last = b.add(offsets[i], b.mul(b.add(sizes[i], d.index(-1)), step));
    for (Reg end : {offsets[i], last})
      whole.base = b.element(whole.base, end, d.index(0), whole.sizes[i]);
    whole.offset = b.add(whole.offset, b.mul(offsets[i], whole.strides[i]));
    whole.sizes[i] = sizes[i];
    whole.strides[i] = b.mul(step, whole.strides[i]);
  }
  return whole;
}

Regs viewOf(Decoder &d, const MemRef &rows) {
  if (rows.rank() > maxViewRank)
    d.unsupported("buffer views of so many dimensions");
  Regs view = {rows.base};
  view.append(rows.sizes);
  view.resize(1 + maxViewRank, d.index(0));
  return view;
}

Reg advance(Decoder &d, Reg pointer, Reg bytes) {
  return d.builder().element(pointer, bytes, d.index(1));
}

} // namespace phifuzz::iree
