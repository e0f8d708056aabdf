#include "harness/compile/EntryPointAbi.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace phifuzz {
namespace {

struct EntryPointAbiPass
    : PassWrapper<EntryPointAbiPass, OperationPass<gpu::GPUModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EntryPointAbiPass)

  EntryPointAbiPass() = default;
  EntryPointAbiPass(const EntryPointAbiPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override {
    return "test-spirv-entry-point-abi";
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<spirv::SPIRVDialect>();
  }

  void runOnOperation() override {
    SmallVector<int32_t, 3> size(workgroupSize.begin(), workgroupSize.end());
    size.resize(3, 1);
    StringRef name = spirv::getEntryPointABIAttrName();
    for (auto function : getOperation().getOps<gpu::GPUFuncOp>())
      if (function.isKernel() && !function->hasAttr(name))
        function->setAttr(name,
                          spirv::getEntryPointABIAttr(&getContext(), size));
  }

  ListOption<int32_t> workgroupSize{*this, "workgroup-size"};
};

} // namespace

void registerEntryPointAbiPass() { PassRegistration<EntryPointAbiPass>(); }

} // namespace phifuzz
