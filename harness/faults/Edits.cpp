#include "harness/faults/Edits.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace phifuzz::faults {

std::vector<Operation *> opsNamed(Operation *module, StringRef name) {
  std::vector<Operation *> ops;
  module->walk([&](Operation *op) {
    if (op->getName().getStringRef() == name)
      ops.push_back(op);
  });
  return ops;
}

static bool isPlain(Type type) {
  return type.isSignlessInteger(32) || type.isInteger(1) || type.isF32() ||
         !isa<IntegerType, FloatType, IndexType, VectorType, TensorType>(type);
}

std::vector<Operation *> plainOps(Operation *module, StringRef name) {
  std::vector<Operation *> ops = opsNamed(module, name);
  std::erase_if(ops, [](Operation *op) {
    return !llvm::all_of(op->getOperandTypes(), isPlain) ||
           !llvm::all_of(op->getResultTypes(), isPlain);
  });
  return ops;
}

void replace(Operation *op, StringRef name, ArrayRef<Value> operands) {
  OpBuilder builder(op);
  op->replaceAllUsesWith(builder.create(op->getLoc(),
                                        builder.getStringAttr(name), operands,
                                        op->getResultTypes()));
  op->erase();
}

void rename(Operation *module, StringRef from, StringRef to) {
  for (Operation *op : plainOps(module, from))
    replace(op, to, llvm::to_vector(op->getOperands()));
}

void renameAll(Operation *module, StringRef from, StringRef to) {
  for (Operation *op : opsNamed(module, from))
    replace(op, to, llvm::to_vector(op->getOperands()));
}

void renameFunction(Operation *module, StringRef from, StringRef to) {
  auto name = StringAttr::get(module->getContext(), to);
  for (Operation *function : opsNamed(module, "llvm.func")) {
    Operation *table = function->getParentOp();
    if (SymbolTable::getSymbolName(function) == from &&
        !SymbolTable::lookupSymbolIn(table, name) &&
        succeeded(SymbolTable::replaceAllSymbolUses(function, name, table)))
      SymbolTable::setSymbolName(function, name);
  }
}

void mark(ArrayRef<Operation *> ops) {
  for (Operation *op : ops)
    op->setLoc(NameLoc::get(op->getName().getIdentifier(), op->getLoc()));
}

void markAll(Operation *module, StringRef name) {
  mark(opsNamed(module, name));
}

void renameMarked(Operation *module, StringRef from, StringRef to) {
  for (Operation *op : opsNamed(module, from))
    if (isa<NameLoc>(op->getLoc()))
      replace(op, to, llvm::to_vector(op->getOperands()));
  module->walk([](Operation *op) {
    if (auto marked = dyn_cast<NameLoc>(op->getLoc()))
      op->setLoc(marked.getChildLoc());
  });
}

void swapOperands(Operation *op, unsigned first, unsigned second) {
  Value held = op->getOperand(first);
  op->setOperand(first, op->getOperand(second));
  op->setOperand(second, held);
}

std::optional<int64_t> constantOf(Value value) {
  APInt number;
  if (!matchPattern(value, m_ConstantInt(&number)))
    return std::nullopt;
  return number.trySExtValue();
}

} // namespace phifuzz::faults
