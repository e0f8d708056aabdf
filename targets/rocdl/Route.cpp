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
  finishDevice(
      lowering, plan,
      !lowering.holds(
          "math. remf printf complex. _dim global_id all_reduce subgroup_id"));
}

struct Product {
  unsigned size, depth;
  StringRef factor, chip;
};

constexpr Product products[] = {
    {16, 4, "f32", "gfx908"},   {32, 2, "f32", "gfx942"},
    {16, 16, "f16", "gfx90a"},  {32, 8, "f16", "gfx942"},
    {16, 32, "f16", "gfx950"},  {16, 8, "bf16", "gfx908"},
    {16, 16, "bf16", "gfx90a"}, {32, 8, "bf16", "gfx942"},
    {16, 32, "bf16", "gfx950"}, {16, 16, "i8", "gfx908"},
    {32, 8, "i8", "gfx90a"},    {16, 32, "i8", "gfx942"},
    {16, 64, "i8", "gfx950"}};

/// Each lane loads its fragments for one `amdgpu.mfma`, and stores the result.
Case generateProduct(Choices &choices) {
  const auto &[size, depth, element, chip] = choices.pick(products);
  auto fragment = [](unsigned count, StringRef type) {
    return count == 1 ? type.str() : cat("vector<", count, 'x', type, '>');
  };
  std::string factor = fragment(size * depth / 64, element);
  std::string sum = fragment(size * size / 64, element == "i8" ? "i32" : "f32");
  Writer out;
  out.open("gpu.module @kernels [#rocdl.target<chip = \"", chip, "\">] {");
  out.open("gpu.func @main(%a: memref<64x", factor, ">, %b: memref<64x", factor,
           ">, %c: memref<64x", sum,
           ">) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {");
  out.line("%lane = gpu.thread_id x");
  out.line("%x = memref.load %a[%lane] : memref<64x", factor, '>');
  out.line("%y = memref.load %b[%lane] : memref<64x", factor, '>');
  out.line("%z = memref.load %c[%lane] : memref<64x", sum, '>');
  out.line("%r = amdgpu.mfma ", size, 'x', size, 'x', depth,
           " %x * %y + %z blgp = none : ", factor, ", ", factor, ", ", sum);
  out.line("memref.store %r, %c[%lane] : memref<64x", sum, '>');
  out.line("gpu.return");
  out.close("}");
  out.close("}");
  return {.program = out.finish(),
          .pipeline = cat(
              "builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=", chip,
              "}))"),
          .inputs = {.entry = "main"}};
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  if (choices.percent(1) && choices.takeCommon("amdgpu.mfma"))
    return generateProduct(choices);
  const Chip &chip = choices.pick(chips);
  return kernel::generateFor(
      choices, options,
      {.form = drawDeviceForm(choices),
       .subgroupSize = chip.waveSize,
       .attribute =
           cat("#rocdl.target<chip = \"", chip.name, '"',
               chip.waveSize == 32 ? ", flags = {no_wave64}" : "", '>'),
       .lacks = {"gpu.num_subgroups", "gpu.rotate", "cf.assert"},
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
