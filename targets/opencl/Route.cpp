#include "generators/Target.h"
#include "generators/kernel/KernelPlan.h"
#include "generators/pipeline/PipelineBuilder.h"

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

/// A kernel's `spirv.module` is made inside its `gpu.module`.
void lower(Choices &choices, PipelineBuilder &passes,
           const kernel::KernelPlan &plan, StringRef program) {
  if (program.contains("ceildiv") || program.contains("floordiv") ||
      choices.percent(50))
    passes.append("arith-expand");
  if (choices.percent(20) &&
      choices.takeCommon("map-memref-spirv-storage-class"))
    passes.append("map-memref-spirv-storage-class{client-api=opencl}");
  passes.append(
      "gpu.module(convert-func-to-spirv,convert-math-to-spirv,"
      "convert-index-to-spirv{use-64bit-index=true},convert-ub-to-spirv),"
      "convert-gpu-to-spirv{use-64bit-index=true},reconcile-unrealized-casts");
  if (StringRef name =
          choices.pick<StringRef>({"canonicalize", "cse", "inline"});
      choices.percent(30) && choices.take(name))
    passes.append(cat("gpu.module(spirv.module(", name, "))"));
  // That conversion gives the variables of ids no meaning.
  if (plan.invocations() == 1 && !program.contains("_id ") &&
      !program.contains("_dim ") && choices.percent(25) &&
      choices.takeCommon("convert-spirv-to-llvm"))
    return passes.append("convert-spirv-to-llvm{client-api=OpenCL}");
  passes.append(
      "gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce))");
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  return kernel::generateFor(
      choices, options,
      {.form = kernel::KernelPlan::LoweredKernel,
       .capabilities = {"Kernel", "Addresses", "Int8", "Int64"},
       .lower = std::bind_front(lower, std::ref(choices))});
}

} // namespace
} // namespace phifuzz::gen

phifuzz::Target phifuzz::describeOpencl() {
  return {"opencl",
          "SPIR-V with the Kernel capability, run also by OpenCL's drivers",
          {{"opencl", "kernels, lowered to SPIR-V for OpenCL", 5, 22,
            gen::generate}}};
}
