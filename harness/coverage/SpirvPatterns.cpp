#include "harness/coverage/SpirvPatterns.h"

#include "harness/compile/Ir.h"
#include "harness/coverage/Firings.h"

#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/ComplexToSPIRV/ComplexToSPIRV.h"
#include "mlir/Conversion/ControlFlowToSPIRV/ControlFlowToSPIRV.h"
#include "mlir/Conversion/FuncToSPIRV/FuncToSPIRV.h"
#include "mlir/Conversion/GPUToSPIRV/GPUToSPIRV.h"
#include "mlir/Conversion/IndexToSPIRV/IndexToSPIRV.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRV.h"
#include "mlir/Conversion/MemRefToSPIRV/MemRefToSPIRV.h"
#include "mlir/Conversion/SCFToSPIRV/SCFToSPIRV.h"
#include "mlir/Conversion/TensorToSPIRV/TensorToSPIRV.h"
#include "mlir/Conversion/UBToSPIRV/UBToSPIRV.h"
#include "mlir/Conversion/VectorToSPIRV/VectorToSPIRV.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

using namespace mlir;

namespace phifuzz {
namespace {

constexpr void (*conversions[])(const SPIRVTypeConverter &,
                                RewritePatternSet &) = {
    arith::populateArithToSPIRVPatterns,
    cf::populateControlFlowToSPIRVPatterns,
    index::populateIndexToSPIRVPatterns,
    populateBuiltinFuncToSPIRVPatterns,
    populateComplexToSPIRVPatterns,
    populateFuncToSPIRVPatterns,
    populateGPUToSPIRVPatterns,
    populateGpuWMMAToSPIRVCoopMatrixKHRConversionPatterns,
    populateMathToSPIRVPatterns,
    populateMemRefToSPIRVPatterns,
    populateVectorToSPIRVPatterns,
    ub::populateUBToSPIRVConversionPatterns,
};

/// The patterns that only OpenCL can use, and that do not say so by naming one
/// of its instructions.
constexpr StringRef otherOpenClPatterns[] = {
    // These need the Kernel capability.
    "CmpFOpNanKernelPattern", "GPUPrintfConversion", "MemorySpaceCastOpPattern",
    // Vulkan has group instructions for subgroups only.
    "GPUAllReduceConversion",
    // This one writes `CL.s_abs`, and `RemSIOpCLPattern` writes `GL.SAbs`.
    "RemSIOpGLPattern"};

bool isOpenCl(const SpirvPattern &pattern) {
  return StringRef(pattern.name).contains("spirv::CL") ||
         llvm::is_contained(otherOpenClPatterns, pattern.name);
}

} // namespace

std::vector<SpirvPattern> listSpirvPatterns() {
  std::unique_ptr<MLIRContext> context = createContext();
  context->loadDialect<spirv::SPIRVDialect>();
  SPIRVTypeConverter types(spirv::getDefaultTargetEnv(context.get()));
  RewritePatternSet set(context.get());
  for (auto *populate : conversions)
    populate(types, set);
  ScfToSPIRVContext loops;
  populateSCFToSPIRVPatterns(types, loops, set);
  populateTensorToSPIRVPatterns(types, /*byteCountThreshold=*/64, set);
  populateVectorReductionToSPIRVDotProductPatterns(set);

  std::vector<SpirvPattern> patterns;
  for (const std::unique_ptr<RewritePattern> &native :
       set.getNativePatterns()) {
    std::optional<OperationName> root = native->getRootKind();
    SpirvPattern pattern{nameOfPattern(native->getDebugName()),
                         root ? root->getStringRef().str() : "any op"};
    pattern.isOpenCl = isOpenCl(pattern);
    patterns.push_back(std::move(pattern));
  }
  auto key = [](const SpirvPattern &pattern) {
    return std::tie(pattern.op, pattern.name);
  };
  std::ranges::sort(patterns, {}, key);
  patterns.erase(std::ranges::unique(patterns, {}, key).begin(),
                 patterns.end());
  return patterns;
}

} // namespace phifuzz
