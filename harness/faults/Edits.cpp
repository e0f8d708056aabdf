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
