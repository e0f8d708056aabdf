// An mlir-opt with one regression, which its name chooses: called as
// faulty-opt-NAME it has that one, and as faulty-opt none.

#include "harness/compile/EntryPointAbi.h"
#include "tests/faulty-opt/Regression.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;
using namespace phifuzz::faults;

namespace {

Regression chosen;

/// The canonicalizer takes patterns from each loaded dialect.
struct RegressionDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RegressionDialect)

  explicit RegressionDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                TypeID::get<RegressionDialect>()) {}

  static StringRef getDialectNamespace() { return "regression"; }

  void getCanonicalizationPatterns(RewritePatternSet &set) const override {
    addPattern(*chosen.canonicalization, set);
  }
};

struct Hooks : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *op) override {
    if (chosen.before && pass->getArgument() == chosen.pass)
      chosen.before(op);
  }

  void runAfterPass(Pass *pass, Operation *op) override {
    if (chosen.after && pass->getArgument() == chosen.pass)
      chosen.after(op);
  }
};

bool choose(StringRef name) {
  for (ArrayRef<Regression> table : {wrongResultsOfTool(), crashesOfTool()})
    for (const Regression &regression : table)
      if (regression.name == name)
        chosen = regression;
  return chosen.name == name;
}

int complain(const Twine &message) {
  llvm::errs() << "faulty-opt: " << message << '\n';
  return EXIT_FAILURE;
}

} // namespace

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  StringRef name = llvm::sys::path::filename(argv[0]);
  if (name.consume_front("faulty-opt-") && !choose(name))
    return complain("there is no fault '" + name + "'");

  registerAllPasses();
  phifuzz::registerEntryPointAbiPass();
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  if (chosen.canonicalization)
    registry.addExtension(+[](MLIRContext *context, BuiltinDialect *) {
      context->loadDialect<RegressionDialect>();
    });

  auto [inputPath, outputPath] =
      registerAndParseCLIOptions(argc, argv, "faulty-opt", registry);
  const MlirOptMainConfig stock = MlirOptMainConfig::createFromCLOptions();
  MlirOptMainConfig config = stock;
  config.setPassPipelineSetupFn([&stock](PassManager &manager) {
    manager.addInstrumentation(std::make_unique<Hooks>());
    return stock.setupPassPipeline(manager);
  });

  std::string error;
  auto input = openInputFile(inputPath, &error);
  auto output = input ? openOutputFile(outputPath, &error) : nullptr;
  if (!output)
    return complain(error);
  if (failed(MlirOptMain(output->os(), std::move(input), registry, config)))
    return EXIT_FAILURE;
  output->keep();
  return EXIT_SUCCESS;
}
