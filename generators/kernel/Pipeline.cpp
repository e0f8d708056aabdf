#include "generators/common/OpRow.h"
#include "generators/kernel/KernelPlan.h"
#include "generators/pipeline/PipelineBuilder.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::kernel {

static unsigned factsOf(const KernelPlan &plan, llvm::StringRef program) {
  const Palette &palette = plan.palette;
  unsigned facts = NoAliasing;
  auto promise = [&](Fact fact, bool holds) {
    if (holds)
      facts |= fact;
  };
  promise(NotLowered, !plan.isLowered());
  promise(EntersAtMain, plan.isOnHost());
  promise(HasLaunches, plan.form == KernelPlan::Launch);
  promise(SplittableIntegers, palette.emulates(i64));
  promise(HasSubgroups, plan.subgroupSize != 0 && !plan.destination);
  promise(HasFloats, hasFloats(palette));
  promise(NoFinitenessTests, !hasFloats(palette));
  promise(NoRoundedDivisions, !program.contains("arith.ceildiv") &&
                                  !program.contains("arith.floordiv"));
  for (Type type : palette.types) {
    promise(HasVectors, type.isVector());
    promise(HasWideIntegers, type == i64 && !palette.emulates(i64));
  }
  return facts;
}

static std::vector<llvm::StringRef> passesOf(KernelPlan::Focus focus) {
  switch (focus) {
  case KernelPlan::Nothing:
  case KernelPlan::Casts:
  case KernelPlan::Subgroups:
    break;
  case KernelPlan::Ranges:
    return {"int-range-optimizations", "arith-unsigned-when-equivalent",
            "arith-int-range-narrowing"};
  case KernelPlan::Algebra:
    return {"canonicalize", "spirv-canonicalize-gl", "math-uplift-to-fma",
            "math-sincos-fusion"};
  case KernelPlan::Loops:
    return {"scf-for-loop-peeling",
            "scf-for-loop-range-folding",
            "scf-for-loop-specialization",
            "scf-for-loop-canonicalization",
            "scf-for-to-while",
            "loop-invariant-code-motion"};
  case KernelPlan::Allocas:
    return {"mem2reg", "sroa"};
  case KernelPlan::Vectors:
    return {"canonicalize", "convert-vector-to-scf",
            "lower-vector-multi-reduction",
            "lower-vector-to-from-elements-to-shuffle-tree",
            "spirv-rewrite-inserts"};
  case KernelPlan::Barriers:
    return {"gpu-eliminate-barriers"};
  }
  return {};
}

static void addGpuPatterns(Choices &choices, Phase phase,
                           llvm::StringRef program, PipelineBuilder &pipeline) {
  if (program.contains("gpu.barrier") && choices.percent(20))
    pipeline.tryAdd("transform.apply_patterns.gpu.eliminate_barriers", phase);
  if (phase == OnKernels &&
      (program.contains("gpu.all_reduce") ||
       program.contains("gpu.global_id") ||
       program.contains("gpu.subgroup_id")) &&
      choices.percent(20))
    pipeline.tryAdd("transform.apply_patterns.gpu.gpu_rewrite_patterns", phase);
}

static void addPasses(Choices &choices, const KernelPlan &plan,
                      llvm::StringRef program, PipelineBuilder &pipeline) {
  pipeline.favour(passesOf(plan.focus));
  Phase phase = plan.isOnHost() ? OnLoops : OnKernels;
  if (plan.destination) {
    pipeline.addRandom(phase, choices.pick({0, 0, 0, 1, 2}));
    addGpuPatterns(choices, phase, program, pipeline);
    return plan.destination->lower(pipeline, plan, program);
  }
  // Passes fold some ops away before the lowering sees them.
  bool lowersAtOnce = plan.isLowered() &&
                      choices.percent(passesOf(plan.focus).empty() ? 45 : 15);
  if (!lowersAtOnce)
    pipeline.addRandom(phase, choices.between(1, plan.isLowered() ? 4 : 6));
  pipeline.tryAdd("arith-emulate-wide-int", phase);
  if (plan.stopsEarly)
    return pipeline.addRandom(OnSingleDialects, choices.between(1, 4));
  if (plan.isLowered())
    return pipeline.lowerKernels();

  addGpuPatterns(choices, phase, program, pipeline);
  if (choices.percent(25) && pipeline.tryAdd("convert-scf-to-cf", phase)) {
    phase = OnBlocks;
    pipeline.addRandom(phase, choices.between(0, 4));
  }
  if (llvm::is_contained(plan.palette.types, f16) && choices.percent(60))
    pipeline.tryAdd(choices.pick({"arith-emulate-unsupported-floats",
                                  "math-extend-to-supported-types"}),
                    phase);
}

void drawPipeline(Choices &choices, const KernelPlan &plan, Case &generated) {
  PipelineBuilder pipeline(choices, plan.palette.release,
                           factsOf(plan, generated.program));
  if (!plan.destination)
    pipeline.expect(generated.program);
  addPasses(choices, plan, generated.program, pipeline);
  pipeline.finish(generated);
}

} // namespace phifuzz::gen::kernel
