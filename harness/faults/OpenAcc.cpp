#include "harness/faults/Tables.h"

#include "mlir/IR/Matchers.h"

namespace phifuzz::faults {

using namespace mlir;

/// Takes a constant false `if` for a true one: the clause goes, the op stays.
static void keepUnderFalseIf(Operation *module) {
  module->walk([](Operation *op) {
    if (!llvm::is_contained({"acc.enter_data", "acc.exit_data", "acc.update"},
                            op->getName().getStringRef()))
      return;
    // The condition is the first operand group of each of them.
    StringRef groups = "operandSegmentSizes";
    SmallVector<int32_t> sizes(
        op->getAttrOfType<DenseI32ArrayAttr>(groups).asArrayRef());
    if (!sizes.front() || !matchPattern(op->getOperand(0), m_Zero()))
      return;
    op->eraseOperand(0);
    sizes.front() = 0;
    op->setAttr(groups, DenseI32ArrayAttr::get(op->getContext(), sizes));
  });
}

llvm::ArrayRef<Fault> accFaults() {
  static const Fault faults[] = {
      {.name = "acc-false-if-kept",
       .description =
           "keeps a data directive whose if clause is constant false",
       .pass = "canonicalize",
       .generator = "openacc",
       .before = keepUnderFalseIf},
  };
  return faults;
}

} // namespace phifuzz::faults
