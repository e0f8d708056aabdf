#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"

using mlir::Operation;

namespace phifuzz::faults {

llvm::ArrayRef<Fault> faultsOfOpencl() {
  auto fault = [](llvm::StringRef name, llvm::StringRef description,
                  llvm::StringRef pass, void (*after)(Operation *)) {
    return Fault{name, description, pass, "opencl", {}, after};
  };
  static const Fault table[] = {
      fault("opencl-maximum-unsigned", "a signed maximum becomes u_max",
            "convert-gpu-to-spirv",
            [](Operation *module) {
              rename(module, "spirv.CL.s_max", "spirv.CL.u_max");
            }),
      fault("opencl-minimum-signed", "an unsigned minimum becomes s_min",
            "convert-gpu-to-spirv",
            [](Operation *module) {
              rename(module, "spirv.CL.u_min", "spirv.CL.s_min");
            }),
      fault("opencl-absolute-negates", "fabs becomes a negation",
            "convert-math-to-spirv",
            [](Operation *module) {
              rename(module, "spirv.CL.fabs", "spirv.FNegate");
            }),
      fault("opencl-floor-is-ceiling", "floor becomes ceil",
            "convert-math-to-spirv",
            [](Operation *module) {
              rename(module, "spirv.CL.floor", "spirv.CL.ceil");
            }),
      fault("opencl-ties-to-even", "round becomes rint",
            "convert-math-to-spirv",
            [](Operation *module) {
              rename(module, "spirv.CL.round", "spirv.CL.rint");
            }),
  };
  return table;
}

} // namespace phifuzz::faults
