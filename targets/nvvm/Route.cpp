#include "generators/Target.h"
#include "targets/llvm/DeviceRoute.h"

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

constexpr unsigned warpSize = 32;

void lower(Choices &choices, PipelineBuilder &passes,
           const kernel::KernelPlan &plan, StringRef program) {
  Lowering lowering(choices, passes, program);
  // `redux` takes few kinds of reduction, and shuffles only whole warps.
  if (lowering.holds("gpu.subgroup_reduce"))
    lowering.share("has-redux", "true");
  if (lowering.holds("gpu.subgroup_reduce") && plan.subgroupSize == warpSize &&
      choices.percent(80))
    passes.append("test-gpu-subgroup-reduce-lowering{expand-to-shuffles=true}");
  prepareDevice(lowering, plan);
  if (plan.isOnHost())
    lowering.add("nvvm-attach-target");
  lowering.add("convert-gpu-to-nvvm");
  if (lowering.holds("f16") && choices.percent(30))
    lowering.add("llvm-optimize-for-nvvm-target");
  finishDevice(lowering, plan, /*canEmit=*/true);
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  return kernel::generateFor(
      choices, options,
      {.form = drawDeviceForm(choices),
       .subgroupSize = warpSize,
       .attribute = "#nvvm.target<chip = \"sm_90\", features = \"+ptx80\">",
       .lacks = {"gpu.subgroup_id", "gpu.num_subgroups", "gpu.subgroup_size",
                 "gpu.rotate"},
       .lower = std::bind_front(lower, std::ref(choices))});
}

} // namespace
} // namespace phifuzz::gen

phifuzz::Target phifuzz::describeNvvm() {
  return {"nvvm",
          "the nvvm dialect and PTX, in warps of 32",
          {{"nvvm", "kernels and launches, lowered for NVIDIA's GPUs", 6, 22,
            gen::generate}}};
}
