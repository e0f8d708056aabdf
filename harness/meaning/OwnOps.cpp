#include "harness/meaning/OwnOps.h"

#include "harness/compile/Ir.h"
#include "oracles/reference/Reference.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/InitAllDialects.h"

using namespace mlir;

namespace phifuzz {

bool isUpstreamDialect(StringRef name) {
  static const llvm::StringSet<> upstream = [] {
    DialectRegistry registry;
    registerAllDialects(registry);
    llvm::StringSet<> names;
    names.insert_range(registry.getDialectNames());
    return names;
  }();
  return upstream.contains(name);
}

bool referenceHas(StringRef op) {
  static const llvm::StringSet<> known(llvm::from_range,
                                       reference::interpretedOps());
  return known.contains(op);
}

SmallVector<Operation *> opsWithoutRule(Operation *module) {
  SmallVector<Operation *> ops;
  module->walk([&](Operation *op) {
    if (!referenceHas(op->getName().getStringRef()) &&
        op->getName().getDialectNamespace() != "transform" &&
        op->getParentOfType<FunctionOpInterface>())
      ops.push_back(op);
  });
  return ops;
}

Ir isolate(Operation *op, bool keepsConstants) {
  if (op->getNumRegions() > 0 || op->getNumSuccessors() > 0)
    return nullptr;
  op->getContext()->loadDialect<func::FuncDialect>();
  OpBuilder builder(op->getContext());
  Location nowhere = builder.getUnknownLoc();
  auto function =
      func::FuncOp::create(nowhere, "main", builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  SmallVector<Value> operands;
  for (Value operand : op->getOperands()) {
    auto constant = operand.getDefiningOp<arith::ConstantOp>();
    operands.push_back(
        constant && keepsConstants
            ? builder.clone(*constant)->getResult(0)
            : Value(body->addArgument(operand.getType(), nowhere)));
  }
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  func::ReturnOp::create(builder, nowhere, copy->getResults());
  function.setType(
      builder.getFunctionType(body->getArgumentTypes(), op->getResultTypes()));
  return wrapInModule(function);
}

} // namespace phifuzz
