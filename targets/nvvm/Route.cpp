#include "generators/Target.h"
#include "generators/matrix/Matrices.h"
#include "targets/llvm/DeviceRoute.h"

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

constexpr unsigned warpSize = 32;
constexpr StringRef attribute =
    R"(#nvvm.target<chip = "sm_90", features = "+ptx80">)";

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

Case generateMatrices(Choices &choices, const GeneratorOptions &options) {
  matrix::Unit unit = {.shapes = {{16, 16, 16}, {32, 8, 16}, {8, 32, 16}},
                       .elements = {{"f16", "f16"},
                                    {"f16", "f32"},
                                    {"si8", "i32"},
                                    {"ui8", "i32"}},
                       .kinds = {"addf", "mulf", "divf", "maxf", "minf"},
                       .targets = cat('[', attribute, ']'),
                       .size = "known_block_size = array<i32: 32, 1, 1>"};
  PipelineBuilder passes(choices, options.release, NotLowered);
  Case generated;
  if (choices.percent(50)) {
    generated = matrix::writeMatrixOps(choices, unit);
  } else {
    unit.shapes = {{16, 8, 8}, {16, 8, 16}};
    unit.elements.resize(2);
    unit.kinds.clear();
    // `ldmatrix` reads only that.
    if (choices.percent(70))
      unit.factorSpace = ", #gpu.address_space<workgroup>";
    generated = matrix::writeContraction(choices, unit);
    passes.append("convert-vector-to-gpu{use-nvgpu=true},lower-affine,"
                  "canonicalize,convert-nvgpu-to-nvvm,convert-vector-to-llvm");
  }
  passes.append("gpu.module(convert-gpu-to-nvvm),reconcile-unrealized-casts");
  generated.pipeline = passes.finish();
  return generated;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  return kernel::generateFor(
      choices, options,
      {.form = drawDeviceForm(choices),
       .subgroupSize = warpSize,
       .attribute = attribute.str(),
       .lacks = {"gpu.subgroup_id", "gpu.num_subgroups", "gpu.subgroup_size",
                 "gpu.rotate", "gpu.subgroup_broadcast"},
       .lower = std::bind_front(lower, std::ref(choices))});
}

} // namespace
} // namespace phifuzz::gen

phifuzz::Target phifuzz::describeNvvm() {
  return {"nvvm",
          "the nvvm dialect and PTX, in warps of 32",
          {{"nvvm", "kernels and launches, lowered for NVIDIA's GPUs", 6, 22,
            gen::generate},
           {"mma", "products of matrices, lowered to wmma and mma.sync", 1, 22,
            gen::generateMatrices}}};
}
