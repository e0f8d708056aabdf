#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;

namespace phifuzz::faults {

static void shuffleByIndex(Operation *module) {
  MLIRContext *context = module->getContext();
  for (Operation *op : opsNamed(module, "nvvm.shfl.sync"))
    if (op->getAttr("kind") == parseAttribute("#nvvm<shfl_kind bfly>", context))
      op->setAttr("kind", parseAttribute("#nvvm<shfl_kind idx>", context));
}

static void narrowRange(Operation *module) {
  auto range = [&](StringRef end) {
    return parseAttribute(("#llvm.constant_range<i32, 0, " + end + ">").str(),
                          module->getContext());
  };
  for (Operation *op : opsNamed(module, "nvvm.read.ptx.sreg.tid.x"))
    if (op->getAttr("range") == range("2"))
      op->setAttr("range", range("1"));
}

llvm::ArrayRef<Fault> faultsOfNvvm() {
  auto fault = [](StringRef name, StringRef description,
                  void (*after)(Operation *)) {
    return Fault{name, description, "convert-gpu-to-nvvm", "nvvm", {}, after};
  };
  static const Fault table[] = {
      fault("nvvm-grid-is-block", "the size of the grid is that of a block",
            [](Operation *module) {
              renameAll(module, "nvvm.read.ptx.sreg.nctaid.x",
                        "nvvm.read.ptx.sreg.ntid.x");
            }),
      fault("nvvm-wrong-dimension", "a block's id in y is the one in z",
            [](Operation *module) {
              renameAll(module, "nvvm.read.ptx.sreg.ctaid.y",
                        "nvvm.read.ptx.sreg.ctaid.z");
            }),
      fault("nvvm-range-too-narrow",
            "the range of a thread's id leaves out the second of two",
            narrowRange),
      fault("nvvm-butterfly-is-index", "an xor shuffle reads the lane it names",
            shuffleByIndex),
      fault("nvvm-floor-truncates", "floor calls libdevice's trunc",
            [](Operation *module) {
              renameFunction(module, "__nv_floorf", "__nv_truncf");
            }),
  };
  return table;
}

} // namespace phifuzz::faults
