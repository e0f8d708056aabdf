#include "harness/blame/OpClasses.h"

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace phifuzz {

/// Lower for ops that are more often mere plumbing.
static unsigned distinctiveness(Operation *op) {
  if (op->getName().getDialectNamespace() == "transform" ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      op->getParentOp()->hasTrait<OpTrait::SymbolTable>())
    return 0;
  if (op->getNumRegions() > 0)
    return 4;
  auto isNumber = [](Type type) {
    return !isa<BaseMemRefType>(type) &&
           getElementTypeOrSelf(type).isIntOrIndexOrFloat();
  };
  // It gives an id or an address, or moves a value to or from memory.
  if (op->getNumOperands() == 0 || op->getNumResults() == 0 ||
      !llvm::all_of(op->getOperandTypes(), isNumber))
    return 1;
  bool keepsType = op->getResult(0).getType() == op->getOperand(0).getType();
  return keepsType ? 3 : 2;
}

Operation *mostDistinctiveOp(Operation *module) {
  Operation *best = nullptr;
  unsigned bestRank = 0;
  module->walk([&](Operation *op) {
    if (unsigned rank = op == module ? 0 : distinctiveness(op); rank > bestRank)
      std::tie(best, bestRank) = {op, rank};
  });
  return best;
}

} // namespace phifuzz
