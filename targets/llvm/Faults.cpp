#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

namespace phifuzz::faults {

static void poisonZero(Operation *module) {
  for (StringRef name : {"llvm.intr.ctlz", "llvm.intr.cttz"})
    for (Operation *op : opsNamed(module, name))
      op->setAttr("is_zero_poison", BoolAttr::get(op->getContext(), true));
}

static void forgetPassThrough(Operation *module) {
  for (Operation *op : opsNamed(module, "llvm.intr.masked.load"))
    op->eraseOperands(2, op->getNumOperands() - 2);
}

static void takeMinimumUnsigned(Operation *module) {
  // The values of `min` and `umin` in `LLVM::AtomicBinOp`.
  constexpr int64_t signedMinimum = 8, unsignedMinimum = 10;
  for (Operation *op : opsNamed(module, "llvm.atomicrmw"))
    if (op->getAttrOfType<IntegerAttr>("bin_op").getInt() == signedMinimum)
      op->setAttr("bin_op", Builder(op).getI64IntegerAttr(unsignedMinimum));
}

llvm::ArrayRef<Fault> faultsOfLlvm() {
  static const Fault table[] = {
      {.name = "llvm-maximum-unsigned",
       .description = "a signed maximum becomes an unsigned one",
       .pass = "convert-arith-to-llvm",
       .generator = "llvm",
       .after =
           [](Operation *module) {
             rename(module, "llvm.intr.smax", "llvm.intr.umax");
           }},
      {.name = "llvm-zero-is-poison",
       .description = "counting the zeros of zero is poison",
       .pass = "convert-math-to-llvm",
       .generator = "llvm",
       .after = poisonZero},
      {.name = "llvm-pass-through-lost",
       .description = "a masked load has nothing in the lanes that are off",
       .pass = "convert-vector-to-llvm",
       .generator = "llvm",
       .after = forgetPassThrough},
      {.name = "llvm-atomic-unsigned",
       .description = "an atomic signed minimum becomes an unsigned one",
       .pass = "finalize-memref-to-llvm",
       .generator = "llvm",
       .after = takeMinimumUnsigned},
      {.name = "llvm-index-or-is-xor",
       .description = "an index.or becomes an exclusive one",
       .pass = "convert-index-to-llvm",
       .generator = "llvm",
       .before = [](Operation *module) { markAll(module, "index.or"); },
       .after =
           [](Operation *module) {
             renameMarked(module, "llvm.or", "llvm.xor");
           }},
  };
  return table;
}

} // namespace phifuzz::faults
