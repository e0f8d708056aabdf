#include "oracles/refinement/Entries.h"

#include "oracles/reference/Reference.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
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

std::vector<Entry> findEntries(Operation *top) {
  std::vector<Entry> entries;
  auto add = [&](Entry entry) {
    entry.occurrence = llvm::count_if(entries, [&](const Entry &other) {
      return other.scope == entry.scope && other.name == entry.name &&
             other.isSpirv() == entry.isSpirv();
    });
    entries.push_back(std::move(entry));
  };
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
    if (auto function = dyn_cast<FunctionOpInterface>(op)) {
      if (!function.isExternal())
        add({op, symbolOf(op->getParentOp()), function.getName().str()});
      return WalkResult::skip();
    }
    // A transform script is a program for the compiler, not for the machine.
    return isa<ModuleOp, gpu::GPUModuleOp>(op) ? WalkResult::advance()
                                               : WalkResult::skip();
  });
  llvm::erase_if(entries, [](const Entry &entry) {
    return entry.op->getName().getDialectNamespace() == "transform";
  });
  return entries;
}

static bool isCalledFromOutside(const Entry &entry,
                                const llvm::DenseSet<Operation *> &launched) {
  if (entry.isSpirv())
    return true;
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(entry.op))
    return kernel.isKernel() && !launched.contains(kernel);
  return entry.isPublic() && !isa<gpu::GPUModuleOp>(entry.op->getParentOp());
}

std::vector<Entry> selectEntries(Operation *top, StringRef name) {
  std::vector<Entry> all = findEntries(top), chosen;
  llvm::DenseSet<Operation *> launched;
  for (const Entry &entry : all)
    if (name.empty() && !entry.isSpirv() && !isa<gpu::GPUFuncOp>(entry.op))
      entry.op->walk([&](gpu::LaunchFuncOp launch) {
        launched.insert(
            SymbolTable::lookupNearestSymbolFrom(launch, launch.getKernel()));
      });
  for (const Entry &entry : all) {
    // Of a kernel and its lowering, side by side, the lowering is what runs.
    bool isWanted = name.empty() ? isCalledFromOutside(entry, launched)
                                 : entry.name == name;
    if (isWanted && findCounterpart(all, entry) == &entry)
      chosen.push_back(entry);
  }
  return chosen.empty() && name.empty() ? all : chosen;
}

const Entry *findCounterpart(const std::vector<Entry> &entries,
                             const Entry &entry) {
  const Entry *found = nullptr;
  for (const Entry &other : entries)
    if (other.scope == entry.scope && other.name == entry.name &&
        other.occurrence == entry.occurrence && (!found || other.isSpirv()))
      found = &other;
  return found;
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
                               spirv::Capability::Float16)};
    return WalkResult::advance();
  });
  return found;
}

} // namespace phifuzz::refinement
