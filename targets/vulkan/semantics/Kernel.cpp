// The kernels of a spirv.module, before and after spirv-lower-abi-attrs.

#include "oracles/machine/Lack.h"
#include "targets/vulkan/semantics/Declarations.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace dialect = mlir::spirv;
using llvm::StringRef;
using mlir::Operation;

namespace phifuzz::reference {
namespace {

constexpr llvm::StringLiteral entryPointAbi = "spirv.entry_point_abi";

bool isNamed(Operation &op, StringRef name) {
  return op.getName().getStringRef() == name;
}

auto opsNamed(Operation *module, StringRef name) {
  return llvm::make_filter_range(
      module->getRegion(0).getOps(),
      [name](Operation &op) { return isNamed(op, name); });
}

StringRef functionNamedBy(Operation &op) {
  return op.getAttrOfType<mlir::FlatSymbolRefAttr>("fn").getValue();
}

machine::Dim3 workgroupSizeOf(Operation *module,
                              mlir::FunctionOpInterface function) {
  llvm::SmallVector<uint32_t> extents;
  auto abi = function->getAttrOfType<dialect::EntryPointABIAttr>(entryPointAbi);
  if (abi && abi.getWorkgroupSize())
    llvm::append_range(extents, abi.getWorkgroupSize().asArrayRef());
  for (Operation &op : opsNamed(module, "spirv.ExecutionMode")) {
    auto mode = op.getAttrOfType<dialect::ExecutionModeAttr>("execution_mode");
    if (functionNamedBy(op) != function.getName() ||
        mode.getValue() != dialect::ExecutionMode::LocalSize)
      continue;
    extents.clear();
    for (const llvm::APInt &extent : op.getAttrOfType<mlir::ArrayAttr>("values")
                                         .getAsValueRange<mlir::IntegerAttr>())
      extents.push_back(extent.getZExtValue());
  }
  extents.resize(3, 1);
  return {extents[0], extents[1], extents[2]};
}

/// The buffer that an argument of a kernel will be lowered to.
spirv::Variable bufferFor(spirv::TypeLayouts &shapes,
                          mlir::FunctionOpInterface function,
                          unsigned position) {
  mlir::Type type = function.getArgumentTypes()[position];
  spirv::Variable buffer =
      llvm::isa<dialect::PointerType>(type)
          ? variableOf(shapes, type)
          : spirv::Variable{.shape = shapeOf(shapes, type),
                            .storage = spv::StorageClass::StorageBuffer};
  buffer.binding = position;
  if (auto abi = function.getArgAttrOfType<dialect::InterfaceVarABIAttr>(
          position, "spirv.interface_var_abi")) {
    buffer.set = abi.getDescriptorSet();
    buffer.binding = abi.getBinding();
  }
  return buffer;
}

/// Calls `function` with each of its arguments taken from a buffer.
void callWithBuffers(Decoder &decoder, mlir::FunctionOpInterface function,
                     machine::Kernel &kernel) {
  Builder &builder = decoder.builder();
  spirv::TypeLayouts shapes;
  Regs arguments;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    spirv::Variable buffer = bufferFor(shapes, function, position);
    bool isPointer = llvm::isa<dialect::PointerType>(type);
    if (!buffer.isBuffer() || !buffer.isSupported() ||
        (!isPointer && !buffer.shape->isValue()))
      return decoder.unsupported("kernel arguments of this type");
    arguments.append(spirv::bindArgument(builder, kernel, buffer, isPointer));
  }
  builder.call(decoder.functionFor(function), arguments, {});
  builder.ret();
}

/// Lists the module's buffers that `decoded` ops name. With one kernel, the
/// other buffers are its too; with several, they are another's.
void addBindings(Decoder &decoder, Operation *module,
                 llvm::ArrayRef<Operation *> decoded, machine::Kernel &kernel) {
  llvm::SmallDenseSet<StringRef> used;
  for (Operation *op : decoded)
    if (op && isNamed(*op, "spirv.mlir.addressof"))
      used.insert(
          op->getAttrOfType<mlir::FlatSymbolRefAttr>("variable").getValue());

  spirv::TypeLayouts shapes;
  std::vector<spirv::Variable> unused;
  for (Operation &global : opsNamed(module, "spirv.GlobalVariable")) {
    bool isUsed =
        used.contains(mlir::SymbolTable::getSymbolName(&global).getValue());
    if (!isUsed && !numberOf(&global, "binding"))
      continue;
    spirv::Variable variable = variableOf(decoder, shapes, &global);
    if (!isUsed)
      unused.push_back(variable);
    else if (variable.isBuffer())
      kernel.bindings.push_back(variable.makeBinding(
          decoder.globalFor(&global, [&] { return variable.makeGlobal(); })));
  }
  if (spirvKernelNames(module).size() == 1)
    for (const spirv::Variable &variable : unused)
      spirv::addUnusedBinding(kernel, variable);
}

} // namespace

std::vector<std::string> spirvKernelNames(Operation *module) {
  std::vector<std::string> names;
  auto add = [&](StringRef name) {
    if (!llvm::is_contained(names, name))
      names.push_back(name.str());
  };
  for (Operation &op : opsNamed(module, "spirv.EntryPoint")) {
    dialect::ExecutionModel model =
        op.getAttrOfType<dialect::ExecutionModelAttr>("execution_model")
            .getValue();
    if (model == dialect::ExecutionModel::GLCompute ||
        model == dialect::ExecutionModel::Kernel)
      add(functionNamedBy(op));
  }
  for (Operation &op : opsNamed(module, "spirv.func"))
    if (op.hasAttr(entryPointAbi))
      add(mlir::SymbolTable::getSymbolName(&op).getValue());
  return names;
}

llvm::Expected<machine::Kernel>
decodeSpirvKernel(Operation *module, StringRef name,
                  const DecodeOptions &options,
                  std::vector<Operation *> &origins) {
  auto function = llvm::dyn_cast_or_null<mlir::FunctionOpInterface>(
      mlir::SymbolTable::lookupSymbolIn(module, name));
  if (!function || function.isExternal())
    return llvm::make_error<machine::Lack>("kernels without a body");

  machine::Kernel kernel;
  kernel.name = name;
  kernel.workgroupSize = workgroupSizeOf(module, function);
  size_t firstOrigin = origins.size();
  Decoder decoder(kernel.program, origins, options);
  kernel.entry = function.getNumArguments() == 0
                     ? decoder.functionFor(function)
                     : decoder.synthesize(
                           [&] { callWithBuffers(decoder, function, kernel); });
  for (Operation &constant : opsNamed(module, "spirv.SpecConstant"))
    if (std::optional<uint32_t> id = numberOf(&constant, "spec_id")) {
      mlir::Type type =
          constant.getAttrOfType<mlir::TypedAttr>("default_value").getType();
      kernel.specConstants.push_back({*id, decoder.scalarType(type)});
    }
  if (llvm::Error error = decoder.finish())
    return std::move(error);
  addBindings(decoder, module, llvm::ArrayRef(origins).drop_front(firstOrigin),
              kernel);
  return kernel;
}

} // namespace phifuzz::reference
