#include "harness/compile/Ir.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace phifuzz {

static std::pair<unsigned, unsigned> positionOf(Location location) {
  if (auto position = location->findInstanceOf<FileLineColLoc>())
    return {position.getLine(), position.getColumn()};
  return {0, 0};
}

std::pair<unsigned, unsigned> positionOf(Operation *op) {
  return positionOf(op->getLoc());
}

Ir adopt(Operation *op) {
  if (!op)
    return nullptr;
  return {op, [](Operation *owned) { owned->erase(); }};
}

Ir clone(Operation *op) { return adopt(op->clone()); }

FirstError::FirstError(MLIRContext &context)
    : context(context),
      handler(context.getDiagEngine().registerHandler(
          [this](Diagnostic &diagnostic) {
            if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
                !message.empty())
              return;
            message = diagnostic.str();
            std::tie(line, column) = positionOf(diagnostic.getLocation());
          })) {}

FirstError::~FirstError() { context.getDiagEngine().eraseHandler(handler); }

Failure FirstError::asFailure(Failure::Type type, StringRef pass) const {
  return {type, pass.str(),
          message.empty() ? "failed without a diagnostic" : message, line,
          column};
}

Ir parseUnverified(StringRef program, MLIRContext &context) {
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  // A crash reproducer's trailer has been read as the case's pipeline.
  config.attachResourceParser(
      "mlir_reproducer", [](AsmParsedResourceEntry &) { return success(); });
  // The lexer stops at a final NUL, which a StringRef need not have.
  std::string terminated = program.str();
  return adopt(
      parseSourceString<ModuleOp>(terminated, config, "case.mlir").release());
}

static std::string print(Operation *op, const OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, flags);
  return StringRef(text).rtrim().str() + '\n';
}

std::string printCustom(Operation *op) {
  return print(op, OpPrintingFlags().assumeVerified());
}

std::string printGeneric(Operation *op) {
  return print(op, OpPrintingFlags().printGenericOpForm());
}

std::string printWithLocations(Operation *op) {
  return print(
      op,
      OpPrintingFlags().printGenericOpForm().enableDebugInfo().useLocalScope());
}

static bool hasAnchors(Operation *op, ArrayRef<std::string> anchors) {
  if (anchors.empty())
    return true;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if ((anchors.front() == "any"
               ? inner.mightHaveTrait<OpTrait::IsIsolatedFromAbove>()
               : inner.getName().getStringRef() == anchors.front()) &&
          hasAnchors(&inner, anchors.drop_front()))
        return true;
  return false;
}

Ir wrapInModule(Operation *op) {
  auto wrapper = ModuleOp::create(op->getLoc());
  wrapper.push_back(op);
  return adopt(wrapper);
}

bool hasAnchorFor(Operation *module, const PassStep &step) {
  return hasAnchors(module, step.anchors);
}

unsigned countOps(Operation *module) {
  unsigned count = 0;
  module->walk([&](Operation *op) {
    count += static_cast<bool>(op->getParentOfType<FunctionOpInterface>());
  });
  return count;
}

} // namespace phifuzz
