#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"

using namespace mlir;

namespace phifuzz::faults {

static void addressLanesInWords(Operation *module) {
  for (Operation *op : opsNamed(module, "rocdl.ds_bpermute"))
    op->setOperand(0, op->getOperand(0).getDefiningOp()->getOperand(0));
}

llvm::ArrayRef<Fault> faultsOfRocdl() {
  auto fault = [](StringRef name, StringRef description,
                  void (*after)(Operation *)) {
    return Fault{name, description, "convert-gpu-to-rocdl", "rocdl", {}, after};
  };
  static const Fault table[] = {
      fault("rocdl-block-is-grid", "the size of a block is that of the grid",
            [](Operation *module) {
              renameAll(module, "rocdl.workgroup.dim.x", "rocdl.grid.dim.x");
            }),
      fault("rocdl-wrong-dimension", "a thread's id in z is the one in y",
            [](Operation *module) {
              renameAll(module, "rocdl.workitem.id.z", "rocdl.workitem.id.y");
            }),
      fault("rocdl-group-is-item", "a workgroup's id in x is the thread's",
            [](Operation *module) {
              renameAll(module, "rocdl.workgroup.id.x", "rocdl.workitem.id.x");
            }),
      fault("rocdl-lane-not-scaled",
            "a shuffle addresses its lane in words, not in bytes",
            addressLanesInWords),
      fault("rocdl-ceiling-rounds", "ceil calls ocml's round",
            [](Operation *module) {
              renameFunction(module, "__ocml_ceil_f32", "__ocml_round_f32");
            }),
  };
  return table;
}

} // namespace phifuzz::faults
