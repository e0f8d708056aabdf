#include "generators/Target.h"
#include "targets/llvm/DeviceRoute.h"

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

struct Chip {
  StringRef name;
  unsigned waveSize;
};

constexpr Chip chips[] = {{"gfx908", 64},  {"gfx90a", 64},  {"gfx942", 64},
                          {"gfx950", 64},  {"gfx1030", 32}, {"gfx1100", 32},
                          {"gfx1100", 64}, {"gfx1200", 32}};

/// The test pass knows DPP only for waves of 64, and shuffles only for 32.
void expandReductions(PipelineBuilder &passes, const Chip &chip) {
  passes.append(cat("test-gpu-subgroup-reduce-lowering{expand-to-shuffles=true",
                    chip.waveSize == 64 ? cat(" target=", chip.name) : "",
                    '}'));
}

void lower(Choices &choices, const Chip &chip, PipelineBuilder &passes,
           const kernel::KernelPlan &plan, StringRef program) {
  Lowering lowering(choices, passes, program);
  lowering.share("chipset", chip.name);
  if (lowering.holds("gpu.subgroup_reduce"))
    expandReductions(passes, chip);
  if (lowering.holds("gpu.shuffle") && choices.percent(40))
    passes.tryAdd("transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu",
                  OnKernels);
  if (lowering.holds("gpu.subgroup_id"))
    passes.append("test-gpu-rewrite");
  prepareDevice(lowering, plan);
  if (plan.isOnHost()) {
    lowering.share("chip", chip.name);
    lowering.share("wave64", chip.waveSize == 64 ? "true" : "false");
    lowering.add("rocdl-attach-target");
  }
  if (lowering.holds("math.") && !lowering.shares("index-bitwidth") &&
      choices.percent(20))
    lowering.add("convert-math-to-rocdl");
  if (lowering.holds("gpu.shuffle gpu.subgroup_reduce") && choices.percent(30))
    lowering.add("convert-amdgpu-to-rocdl");
  lowering.add("convert-gpu-to-rocdl");
  // The device libraries come only with ROCm.
  finishDevice(lowering, plan, !lowering.holds("math. remf printf complex."));
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  const Chip &chip = choices.pick(chips);
  return kernel::generateFor(
      choices, options,
      {.form = drawDeviceForm(choices),
       .subgroupSize = chip.waveSize,
       .attribute =
           cat("#rocdl.target<chip = \"", chip.name, '"',
               chip.waveSize == 32 ? ", flags = {no_wave64}" : "", '>'),
       .lacks = {"gpu.num_subgroups", "gpu.rotate"},
       .lower = std::bind_front(lower, std::ref(choices), chip)});
}

} // namespace
} // namespace phifuzz::gen

phifuzz::Target phifuzz::describeRocdl() {
  return {"rocdl",
          "the rocdl dialect and AMDGPU assembly, in waves of 32 and 64",
          {{"rocdl", "kernels and launches, lowered for AMD's GPUs", 6, 22,
            gen::generate}}};
}
