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
      {.name = "llvm-sum-is-xor",
       .description = "a reduction adds without carries",
       .pass = "convert-vector-to-llvm",
       .generator = "llvm",
       .before = [](Operation *module) { markAll(module, "vector.reduction"); },
       .after =
           [](Operation *module) {
             renameMarked(module, "llvm.intr.vector.reduce.add",
                          "llvm.intr.vector.reduce.xor");
           }},
      {.name = "llvm-stride-added",
       .description =
           "a load adds a stride to its index, and does not multiply",
       .pass = "finalize-memref-to-llvm",
       .generator = "llvm",
       .before = [](Operation *module) { markAll(module, "memref.load"); },
       .after =
           [](Operation *module) {
             renameMarked(module, "llvm.mul", "llvm.add");
           }},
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
