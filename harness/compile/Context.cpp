#include "harness/compile/Ir.h"

#include "harness/compile/EntryPointAbi.h"
#include "harness/compile/TestPasses.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

#include <mutex>

namespace phifuzz {

std::unique_ptr<mlir::MLIRContext> createContext() {
  static std::once_flag passesRegistered;
  std::call_once(passesRegistered, [] {
    mlir::registerAllPasses();
    registerEntryPointAbiPass();
    registerTestPasses();
  });
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllGPUToLLVMIRTranslations(registry);
  auto context = std::make_unique<mlir::MLIRContext>(
      registry, mlir::MLIRContext::Threading::DISABLED);
  // Printing the op under each diagnostic is slow, and may crash on a bad op.
  context->printOpOnDiagnostic(false);
  return context;
}

} // namespace phifuzz
