// Types, constants, and the registers of values.

#include "oracles/machine/FloatFormat.h"
#include "oracles/reference/Shared.h"
#include "oracles/reference/Tables.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz::reference {

constexpr int64_t maxLanes = 4096;
constexpr int64_t maxConstantElements = 1 << 16;

static std::optional<machine::Type> asScalar(Type type, machine::Type index) {
  if (type.isIndex())
    return index;
  if (auto real = dyn_cast<FloatType>(type))
    return machine::floatWith(real.getFloatSemantics());
  auto integer = dyn_cast<IntegerType>(type);
  if (integer && integer.getWidth() >= 1 && integer.getWidth() <= 64)
    return machine::Type::integer(integer.getWidth());
  return std::nullopt;
}

/// A scalar type as it is written, and others by their kind.
static std::string nameOf(Type type) {
  if (!type.isIntOrFloat())
    return ("this kind of " + type.getAbstractType().getName()).str();
  std::string name;
  llvm::raw_string_ostream(name) << type;
  return "the type " + name;
}

machine::Type Decoder::indexType() const {
  return {machine::Type::Index, static_cast<uint8_t>(options.indexWidth)};
}

machine::Type Decoder::scalarType(Type type) {
  type = getElementTypeOrSelf(getElementTypeOrSelf(type));
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  if (std::optional<machine::Type> scalar = asScalar(type, indexType()))
    return *scalar;
  unsupported(nameOf(type));
  return {};
}

bool Decoder::appendTypes(Type type, Types &types) {
  if (type.isIntOrIndexOrFloat()) {
    types.push_back(scalarType(type));
    return true;
  }
  if (auto vector = dyn_cast<VectorType>(type)) {
    // A pass that reads garbage can make any extent, and nothing verifies it.
    if (vector.isScalable() || vector.getNumElements() > maxLanes ||
        llvm::any_of(vector.getShape(), [](int64_t extent) {
          return extent < 1 || extent > maxLanes;
        }))
      return false;
    // A dialect's own element, such as a pointer, must be one register.
    ArrayRef<machine::Type> lane = layoutOf(vector.getElementType());
    if (lane.size() != 1)
      return false;
    types.append(vector.getNumElements(), lane.front());
    return true;
  }
  if (isa<MemRefType, RankedTensorType>(type)) {
    auto memref = dyn_cast<MemRefType>(type);
    if (memref ? !memref.getLayout().isIdentity() && !memref.isStrided()
               : cast<RankedTensorType>(type).getEncoding() != nullptr)
      return false;
    Type element = getElementTypeOrSelf(type);
    if (!element.isIntOrIndexOrFloat() &&
        !isa<VectorType, ComplexType>(element))
      return false;
    typesOf(element);
    types.push_back(machine::Type::pointer());
    types.append(1 + 2 * cast<ShapedType>(type).getRank(), indexType());
    return true;
  }
  auto fits = [&](Rules::TypeRule rule) {
    types.clear();
    return rule(*this, type, types);
  };
  return isa<gpu::AsyncTokenType>(type) ||
         (options.ownRules && llvm::any_of(options.ownRules->types, fits)) ||
         llvm::any_of(allRules().types, fits);
}

ArrayRef<machine::Type> Decoder::layoutOf(Type type) {
  if (auto found = tables->layouts.find(type); found != tables->layouts.end())
    return found->second;
  Types types;
  if (!appendTypes(type, types)) {
    unsupported(nameOf(type));
    types.assign(1, {});
  }
  return tables->layouts[type] = ArrayRef(types).copy(tables->storage);
}

Types Decoder::typesOf(TypeRange types) {
  Types all;
  for (Type type : types)
    llvm::append_range(all, layoutOf(type));
  return all;
}

Regs Decoder::variablesFor(TypeRange types) {
  Regs variables;
  for (machine::Type type : typesOf(types))
    variables.push_back(builder().variable(type));
  return variables;
}

Reg Decoder::index(int64_t value) {
  return builder().constant(indexType(), value);
}

SmallVector<machine::Value> Decoder::valuesOf(Attribute attribute) {
  SmallVector<machine::Value> values;
  auto typed = dyn_cast_or_null<TypedAttr>(attribute);
  uint64_t mask = typed ? scalarType(typed.getType()).mask() : 0;
  auto append = [&](const APInt &bits) {
    values.push_back(machine::Value::of(bits.getRawData()[0] & mask));
  };
  auto elements = dyn_cast_or_null<DenseIntOrFPElementsAttr>(attribute);
  if (auto integer = dyn_cast_or_null<IntegerAttr>(attribute)) {
    append(integer.getValue());
  } else if (auto real = dyn_cast_or_null<FloatAttr>(attribute)) {
    append(real.getValue().bitcastToAPInt());
  } else if (!elements || failed() ||
             elements.getNumElements() > maxConstantElements) {
    unsupported("this kind of constant");
  } else if (isa<ComplexType>(elements.getElementType())) {
    if (!scalarType(elements.getType()).isFloat())
      unsupported("this kind of constant");
    else
      for (const auto &z : elements.getValues<std::complex<APFloat>>())
        for (const APFloat &part : {z.real(), z.imag()})
          append(part.bitcastToAPInt());
  } else if (isa<FloatType>(elements.getElementType())) {
    for (const APFloat &element : elements.getValues<APFloat>())
      append(element.bitcastToAPInt());
  } else {
    for (const APInt &element : elements.getValues<APInt>())
      append(element);
  }
  return values;
}

machine::Global globalWith(ArrayRef<machine::Value> values,
                           machine::Type type) {
  machine::Global global = {.bytes = values.size() * type.bytes(),
                            .element = type};
  for (auto [i, value] : llvm::enumerate(values))
    global.initializers.push_back({i * type.bytes(), type, value});
  return global;
}

Regs Decoder::constant(Attribute attribute, Type type) {
  // No parser reads such a constant, but the verifier lets a pass make one.
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && !tensor.hasStaticShape()) {
    builder().require(builder().constant(machine::Type::boolean(), 0),
                      "a constant of no fixed shape");
    return variablesFor(type);
  }
  SmallVector<machine::Value> values = valuesOf(attribute);
  if (failed())
    return variablesFor(type);
  machine::Type scalar = scalarType(type);
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    machine::GlobalId id = program.addGlobal(globalWith(values, scalar));
    return contiguous(builder().addressOf(id), tensor.getElementType(),
                      mixed(tensor.getShape(), {}))
        .flatten();
  }
  Regs lanes;
  for (const machine::Value &value : values)
    lanes.push_back(builder().constant(scalar, value));
  return lanes;
}

machine::Flags Decoder::flagsOf(Operation *op) const {
  using arith::FastMathFlags;
  static constexpr std::pair<FastMathFlags, machine::Flag> fastMathFlags[] = {
      {FastMathFlags::nnan, machine::NoNaNs},
      {FastMathFlags::ninf, machine::NoInfs},
      {FastMathFlags::nsz, machine::NoSignedZeros},
      {FastMathFlags::reassoc, machine::Reassociate},
      {FastMathFlags::contract, machine::Contract},
      {FastMathFlags::arcp, machine::Reciprocal},
      {FastMathFlags::afn, machine::Approximate}};

  machine::Flags flags = floatFreedom;
  if (auto overflow = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    flags |= overflow.hasNoSignedWrap() ? machine::NoSignedWrap : 0;
    flags |= overflow.hasNoUnsignedWrap() ? machine::NoUnsignedWrap : 0;
  } else if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op)) {
    arith::FastMathFlagsAttr given = fast.getFastMathFlagsAttr();
    for (auto [theirs, ours] : fastMathFlags)
      if (given && arith::bitEnumContainsAll(given.getValue(), theirs))
        flags |= ours;
  } else if (op->getAttr("isExact")) {
    flags |= machine::Exact;
  }
  return flags;
}

ArrayRef<Reg> Decoder::regs(Value value) {
  if (auto found = tables->values.find(value); found != tables->values.end())
    return found->second;
  unsupported("a use of a value from outside its function");
  return ArrayRef(variablesFor(value.getType())).copy(tables->storage);
}

Regs Decoder::regs(ValueRange values) {
  Regs all;
  for (Value value : values)
    llvm::append_range(all, regs(value));
  return all;
}

void Decoder::define(ValueRange values, ArrayRef<Reg> regs) {
  regs = regs.copy(tables->storage);
  for (Value value : values) {
    size_t count = layoutOf(value.getType()).size();
    if (count > regs.size())
      return unsupported("a value whose parts do not fit its type");
    tables->values[value] = regs.take_front(count);
    regs = regs.drop_front(count);
  }
}

void Decoder::mapLanes(Operation *op, function_ref<Reg(ArrayRef<Reg>)> lane,
                       unsigned number) {
  Value result = op->getResult(number);
  Regs operands;
  if (auto tensor = dyn_cast<RankedTensorType>(result.getType())) {
    if (!tensor.getElementType().isIntOrIndexOrFloat())
      return unsupported(op);
    auto shaped = llvm::make_filter_range(op->getOperands(), [](Value operand) {
      return isa<TensorType>(operand.getType());
    });
    if (shaped.empty() ||
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>))
      return unsupported(op);
    MemRef made =
        allocate(tensor.getElementType(), memref(*shaped.begin()).sizes);
    for (Value operand : op->getOperands())
      if (isa<TensorType>(operand.getType()))
        requireSameShape(memref(operand), made, "shapes that do not match");
    forEachIndex(made.sizes, [&](ArrayRef<Reg> indices) {
      for (Value operand : op->getOperands())
        operands.push_back(isa<TensorType>(operand.getType())
                               ? load(memref(operand), indices).front()
                               : reg(operand));
      store(lane(operands), made, indices);
    });
    return define(result, made);
  }

  Regs lanes;
  for (size_t i = 0, n = layoutOf(result.getType()).size(); i < n; ++i) {
    operands.clear();
    for (Value operand : op->getOperands()) {
      ArrayRef<Reg> all = regs(operand);
      operands.push_back(all[i < all.size() ? i : 0]);
    }
    lanes.push_back(lane(operands));
  }
  define(ValueRange(result), lanes);
}

Regs Decoder::mixed(ArrayRef<int64_t> statics, ValueRange dynamic) {
  Regs indices;
  auto next = dynamic.begin();
  for (int64_t value : statics)
    indices.push_back(ShapedType::isDynamic(value) && next != dynamic.end()
                          ? reg(*next++)
                          : index(value));
  return indices;
}

} // namespace phifuzz::reference
