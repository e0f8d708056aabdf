// The llvm dialect's calls. One of an external function has lost the types of
// its memrefs, so it is read as the source declares it.

#include "oracles/reference/Convention.h"
#include "oracles/reference/Shared.h"
#include "targets/llvm/semantics/Descriptors.h"
#include "targets/llvm/semantics/Llvm.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

/// What the source declares without a body, if `callee` is its lowering.
func::FuncOp externalOf(Decoder &d, Operation *op, SymbolRefAttr callee) {
  if (!d.options.source)
    return nullptr;
  auto declared = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      d.options.source, callee);
  auto lowered = dyn_cast_or_null<FunctionOpInterface>(d.lookUp(op, callee));
  // Asking for a C interface gives it a body, which calls that.
  bool isExternal =
      declared && declared.isExternal() && lowered &&
      (lowered.isExternal() || lowered->hasAttr("llvm.emit_c_interface"));
  return isExternal ? declared : nullptr;
}

void callAsDeclared(Decoder &d, Operation *op, func::FuncOp declared,
                    ValueRange operands) {
  TypeRange types = declared.getArgumentTypes();
  Block arguments, results;
  for (Type type : types)
    arguments.addArgument(type, op->getLoc());
  for (Type type : declared.getResultTypes())
    results.addArgument(type, op->getLoc());
  d.define(arguments.getArguments(), raiseAny(d, d.regs(operands), types));
  if (d.failed())
    return;
  d.define(results.getArguments(),
           callExternal(d, declared, declared.getName(),
                        arguments.getArguments(), declared.getResultTypes()));
  if (!d.failed())
    d.define(op, lowerValues(d, results.getArguments(), op->getResultTypes()));
}

void call(Decoder &d, Operation *op) {
  auto callee = op->getAttrOfType<SymbolRefAttr>("callee");
  if (!callee)
    return d.unsupported("indirect calls");
  ValueRange operands = cast<CallOpInterface>(op).getArgOperands();
  func::FuncOp declared = externalOf(d, op, callee);
  if (!declared)
    return d.call(op, callee, operands);
  const auto &library = allRules().library;
  if (auto routine = library.find(declared.getName());
      routine == library.end() || !routine->second(d, op))
    callAsDeclared(d, op, declared, operands);
}

} // namespace

void addLlvmCallRules(Rules &rules) {
  rules.add("llvm.call", call);
  // Only a function without a body could throw, and on the machine none does.
  rules.add("llvm.invoke",
            [takeFirstEdge = rules.ops.at("cf.br")](Decoder &d, Operation *op) {
              call(d, op);
              if (!d.failed())
                takeFirstEdge(d, op);
            });
}

} // namespace phifuzz::reference
