#include "oracles/refinement/Entries.h"

#include "oracles/reference/Reference.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace phifuzz::refinement {

StringRef scopeOfSpirvModule(StringRef name) {
  name.consume_front("__spv__");
  return name;
}

static StringRef symbolOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name.getValue() : "";
}

bool Entry::isPublic() const {
  return isSpirv() || SymbolTable::getSymbolVisibility(op) ==
                          SymbolTable::Visibility::Public;
}

Catalogue::Catalogue(Operation *top)
    : top(top), symbolTables(std::make_unique<SymbolTableCollection>()) {
  if (!top)
    return;
  int spirvModules = 0;
  top->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName().getStringRef() == "spirv.module") {
      auto kernels = reference::spirvKernelNames(op);
      for (const std::string &name : kernels)
        add({op, scopeOfSpirvModule(symbolOf(op)), name, spirvModules});
      ++spirvModules;
      // A module without kernels is a library, whose functions run as any
      // other.
      return kernels.empty() ? WalkResult::advance() : WalkResult::skip();
    }
    // A transform script is a program for the compiler, not for the machine.
    if (auto function = dyn_cast<FunctionOpInterface>(op)) {
      if (!function.isExternal() &&
          op->getName().getDialectNamespace() != "transform")
        add({op, scopeOfSpirvModule(symbolOf(op->getParentOp())),
             function.getName().str()});
      return WalkResult::skip();
    }
    return isa<ModuleOp, gpu::GPUModuleOp>(op) ? WalkResult::advance()
                                               : WalkResult::skip();
  });
}

Catalogue::~Catalogue() = default;

void Catalogue::add(Entry entry) {
  Namesakes &namesakes = byName[{entry.scope, entry.name}];
  auto &alike = entry.isSpirv() ? namesakes.inSpirv : namesakes.others;
  entry.occurrence = alike.size();
  alike.push_back(entries.size());
  entries.push_back(std::move(entry));
}

static bool isCalledFromOutside(const Entry &entry,
                                const llvm::DenseSet<Operation *> &launched) {
  if (entry.isSpirv())
    return true;
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(entry.op))
    return kernel.isKernel() && !launched.contains(kernel);
  return entry.isPublic() && !isa<gpu::GPUModuleOp>(entry.op->getParentOp());
}

std::vector<Entry> Catalogue::select(StringRef name) {
  llvm::DenseSet<Operation *> launched;
  for (const Entry &entry : entries)
    if (name.empty() && !entry.isSpirv() && !isa<gpu::GPUFuncOp>(entry.op))
      entry.op->walk([&](gpu::LaunchFuncOp launch) {
        launched.insert(
            symbols().lookupNearestSymbolFrom(launch, launch.getKernel()));
      });
  std::vector<Entry> chosen;
  for (const Entry &entry : entries) {
    // Of a kernel and its lowering, side by side, the lowering is what runs.
    bool isWanted = name.empty() ? isCalledFromOutside(entry, launched)
                                 : entry.name == name;
    if (isWanted && counterpartOf(entry) == &entry)
      chosen.push_back(entry);
  }
  return chosen.empty() && name.empty() ? entries : chosen;
}

const Entry *Catalogue::counterpartOf(const Entry &entry) const {
  auto found = byName.find({entry.scope, entry.name});
  if (found == byName.end())
    return nullptr;
  for (const auto *alike : {&found->second.inSpirv, &found->second.others})
    if (entry.occurrence < alike->size())
      return &entries[(*alike)[entry.occurrence]];
  return nullptr;
}

ArrayRef<Operation *> Catalogue::publicGlobalsBeside(Operation *function) {
  auto [place, isNew] = publicGlobals.try_emplace(function->getParentOp());
  if (isNew)
    for (auto global : function->getParentRegion()->getOps<memref::GlobalOp>())
      if (global.isPublic() && !global.isExternal())
        place->second.push_back(global);
  return place->second;
}

bool Catalogue::hasLoweredIndices() {
  auto findCast = [](UnrealizedConversionCastOp cast) {
    auto isIndex = [](Type t) { return getElementTypeOrSelf(t).isIndex(); };
    // The lowering to LLVM mostly keeps all 64 bits.
    auto isWide = [](Type t) {
      return getElementTypeOrSelf(t).isInteger(64) ||
             t.getDialect().getNamespace() == "llvm";
    };
    auto types = llvm::to_vector(cast.getOperandTypes());
    llvm::append_range(types, cast.getResultTypes());
    return llvm::any_of(types, isIndex) && llvm::none_of(types, isWide)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (!loweredIndices)
    loweredIndices = top->walk(findCast).wasInterrupted();
  return *loweredIndices;
}

bool Catalogue::isForOpenCl() {
  if (!forOpenCl)
    forOpenCl = top && targetOf(top).isOpenCl;
  return *forOpenCl;
}

Target targetOf(Operation *top) {
  Target found;
  top->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    SmallVector<Attribute> targets = {op->getAttr("spirv.target_env")};
    if (auto attached = op->getAttrOfType<ArrayAttr>("targets"))
      llvm::append_range(targets, attached);
    for (Attribute attribute : targets)
      if (auto target = dyn_cast_or_null<spirv::TargetEnvAttr>(attribute))
        found = {
            std::max<unsigned>(target.getResourceLimits().getSubgroupSize(), 1),
            llvm::is_contained(target.getCapabilities(),
                               spirv::Capability::Float16),
            llvm::is_contained(target.getCapabilities(),
                               spirv::Capability::Kernel)};
    for (Attribute attribute : llvm::drop_begin(targets))
      if (unsigned size = reference::subgroupSizeOf(attribute))
        found.subgroupSize = size;
    if (auto model = op->getAttrOfType<spirv::MemoryModelAttr>("memory_model"))
      found.isOpenCl = model.getValue() == spirv::MemoryModel::OpenCL;
    return WalkResult::advance();
  });
  return found;
}

} // namespace phifuzz::refinement
