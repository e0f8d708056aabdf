#include "targets/vulkan/semantics/Declarations.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/SymbolTable.h"

namespace dialect = mlir::spirv;
using llvm::dyn_cast;
using llvm::SmallVector;

namespace phifuzz::reference {
namespace {

using machine::Value;
using spirv::TypeLayout;
using spirv::TypeLayouts;

/// Bounds constants that name each other, which the verifier lets go round.
constexpr unsigned maxNesting = 8;

const TypeLayout *dataShape(TypeLayouts &shapes, mlir::Type type);

const TypeLayout *structShape(TypeLayouts &shapes, dialect::StructType type) {
  SmallVector<const TypeLayout *> members;
  SmallVector<uint64_t> offsets;
  for (unsigned i = 0; i < type.getNumElements(); ++i) {
    members.push_back(dataShape(shapes, type.getElementType(i)));
    if (type.hasOffset())
      offsets.push_back(type.getMemberOffset(i));
  }
  SmallVector<dialect::StructType::MemberDecorationInfo, 1> decorations;
  type.getMemberDecorations(decorations);
  for (const auto &[member, decoration, value] : decorations) {
    auto operand = llvm::dyn_cast_or_null<mlir::IntegerAttr>(value);
    if (!spirv::keepsLayout(members[member], spv::Decoration(decoration),
                            operand ? operand.getValue().getZExtValue() : 0))
      return nullptr;
  }
  return shapes.structure(members, offsets);
}

/// Of anything but a pointer. Only through one can a struct hold itself.
const TypeLayout *dataShape(TypeLayouts &shapes, mlir::Type type) {
  if (auto integer = dyn_cast<mlir::IntegerType>(type);
      integer && integer.getWidth() >= 1 && integer.getWidth() <= 64)
    return shapes.scalar(machine::Type::integer(integer.getWidth()));
  if (type.isF16() || type.isF32() || type.isF64())
    return shapes.scalar(machine::Type::floating(type.getIntOrFloatBitWidth()));
  if (type.isBF16())
    return shapes.scalar(machine::Type::bfloat());
  if (auto vector = dyn_cast<mlir::VectorType>(type))
    return shapes.array(dataShape(shapes, vector.getElementType()),
                        vector.getNumElements());
  if (auto matrix = dyn_cast<dialect::MatrixType>(type))
    return shapes.array(dataShape(shapes, matrix.getColumnType()),
                        matrix.getNumColumns());
  if (auto matrix = dyn_cast<dialect::CooperativeMatrixType>(type))
    return shapes.array(dataShape(shapes, matrix.getElementType()),
                        uint64_t(matrix.getRows()) * matrix.getColumns());
  if (auto array = dyn_cast<dialect::ArrayType>(type))
    return shapes.array(dataShape(shapes, array.getElementType()),
                        array.getNumElements(), array.getArrayStride());
  if (auto array = dyn_cast<dialect::RuntimeArrayType>(type))
    return shapes.runtimeArray(dataShape(shapes, array.getElementType()),
                               array.getArrayStride());
  if (auto structure = dyn_cast<dialect::StructType>(type))
    return structShape(shapes, structure);
  return nullptr;
}

void appendSpecLanes(Decoder &decoder, mlir::Operation *constant,
                     unsigned depth, SmallVector<Value> &lanes) {
  if (!constant || depth > maxNesting || lanes.size() > TypeLayout::maxLanes)
    return;
  if (auto parts = constant->getAttrOfType<mlir::ArrayAttr>("constituents")) {
    for (mlir::Attribute part : parts)
      appendSpecLanes(decoder, lookUpSymbol(constant, part), depth + 1, lanes);
    return;
  }
  auto initial = constant->getAttrOfType<mlir::TypedAttr>("default_value");
  if (!initial)
    return;
  const machine::Specializations &given = decoder.options.specializations;
  std::optional<uint32_t> id = numberOf(constant, "spec_id");
  if (id && given.contains(*id))
    lanes.push_back(Value::of(given.at(*id) &
                              decoder.scalarType(initial.getType()).mask()));
  else
    lanes.append(decoder.valuesOf(initial));
}

} // namespace

const TypeLayout *shapeOf(TypeLayouts &shapes, mlir::Type type) {
  if (auto pointer = dyn_cast<dialect::PointerType>(type))
    return shapes.pointer(dataShape(shapes, pointer.getPointeeType()));
  return dataShape(shapes, type);
}

SmallVector<Value> lanesOf(Decoder &decoder, mlir::Attribute attribute) {
  auto parts = dyn_cast<mlir::ArrayAttr>(attribute);
  if (!parts)
    return decoder.valuesOf(attribute);
  SmallVector<Value> lanes;
  for (mlir::Attribute part : parts)
    lanes.append(lanesOf(decoder, part));
  return lanes;
}

SmallVector<Value> specConstantLanes(Decoder &decoder, mlir::Operation *user,
                                     mlir::Attribute symbol) {
  SmallVector<Value> lanes;
  appendSpecLanes(decoder, lookUpSymbol(user, symbol), 0, lanes);
  return lanes;
}

mlir::Operation *lookUpSymbol(mlir::Operation *user, mlir::Attribute symbol) {
  auto name = llvm::dyn_cast_or_null<mlir::SymbolRefAttr>(symbol);
  return name ? mlir::SymbolTable::lookupNearestSymbolFrom(user, name)
              : nullptr;
}

spirv::Variable variableOf(TypeLayouts &shapes, mlir::Type pointer) {
  auto type = llvm::cast<dialect::PointerType>(pointer);
  auto structure = dyn_cast<dialect::StructType>(type.getPointeeType());
  return {.shape = dataShape(shapes, type.getPointeeType()),
          .storage = spv::StorageClass(type.getStorageClass()),
          .isBufferBlock = structure && structure.hasDecoration(
                                            dialect::Decoration::BufferBlock)};
}

spirv::Variable variableOf(Decoder &decoder, TypeLayouts &shapes,
                           mlir::Operation *global) {
  spirv::Variable variable = variableOf(
      shapes, global->getAttrOfType<mlir::TypeAttr>("type").getValue());
  variable.set = numberOf(global, "descriptor_set").value_or(0);
  variable.binding = numberOf(global, "binding");
  if (auto name = global->getAttrOfType<mlir::StringAttr>("built_in")) {
    std::optional<dialect::BuiltIn> builtin =
        dialect::symbolizeBuiltIn(name.getValue());
    variable.builtin = builtin ? spv::BuiltIn(*builtin) : spv::BuiltIn::Max;
  }
  if (mlir::Attribute initializer = global->getAttr("initializer")) {
    variable.initializer = specConstantLanes(decoder, global, initializer);
    if (variable.initializer.empty())
      decoder.unsupported(global);
  }
  return variable;
}

std::optional<uint32_t> numberOf(mlir::Operation *op, llvm::StringRef name) {
  if (auto number = op->getAttrOfType<mlir::IntegerAttr>(name))
    return number.getValue().getLimitedValue();
  return std::nullopt;
}

} // namespace phifuzz::reference
