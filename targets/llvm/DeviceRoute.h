#pragma once

// The steps that the routes of kernels to the llvm dialect have in common.

#include "generators/kernel/KernelPlan.h"
#include "targets/llvm/Route.h"

namespace phifuzz::gen {

inline kernel::KernelPlan::Form drawDeviceForm(Choices &choices) {
  return choices.percent(80) ? kernel::KernelPlan::Kernel
                             : kernel::KernelPlan::Launch;
}

/// Puts the kernel into a `gpu.module`, and prepares it for a conversion.
inline void prepareDevice(Lowering &lowering, const kernel::KernelPlan &plan) {
  if (plan.isOnHost())
    lowering.passes.append("gpu-kernel-outlining");
  // The host's index has 64 bits.
  else if (!lowering.holds("vector"))
    lowering.drawShared(15, "index-bitwidth", "32");
  if (!lowering.holds("index>"))
    lowering.drawShared(20, "use-bare-ptr-memref-call-conv");
  if (lowering.shares("use-bare-ptr-memref-call-conv"))
    lowering.share("use-bare-pointers-for-kernels", "true");
  lowering.prepare();
  if (lowering.holds("vector"))
    lowering.add("convert-vector-to-llvm");
}

/// After the conversion: the host's code, and now and then the device's
/// assembly.
inline void finishDevice(Lowering &lowering, const kernel::KernelPlan &plan,
                         bool canEmit) {
  // No device's conversion takes all of these.
  if (lowering.holds("math.ct math.absi"))
    lowering.add("convert-math-to-llvm");
  if (plan.isOnHost() && lowering.choices.percent(60)) {
    if (lowering.choices.percent(40))
      lowering.add("gpu-async-region");
    lowering.add("gpu-to-llvm");
  }
  lowering.passes.append("reconcile-unrealized-casts");
  lowering.optimise();
  if (canEmit && !lowering.holds("ipowi") && lowering.choices.percent(8) &&
      lowering.choices.takeCommon("gpu-module-to-binary"))
    lowering.add("gpu-module-to-binary");
}

} // namespace phifuzz::gen
