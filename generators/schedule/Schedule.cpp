#include "generators/schedule/Schedule.h"

#include "generators/schedule/Steps.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::schedule {
namespace {

using namespace shaped;

constexpr StringRef target =
    "#spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Float16, "
    "StorageBuffer8BitAccess, StorageBuffer16BitAccess], "
    "[SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, "
    "SPV_KHR_16bit_storage]>, #spirv.resource_limits<>>";

Program::Plan drawPlan(Choices &choices, bool isForGpu) {
  Choices::Scope draws(choices, Part::Plan);
  Program::Plan plan{.elements = {choices.pick({word, word, word, single})},
                     .extents = {1, 2, 3, 4, 4, 5, 6, 7, 8},
                     .constantPercent = isForGpu ? 0U : 8U,
                     .controlPercent = 0};
  if (choices.percent(30))
    plan.elements.push_back(choices.pick({byte, word, single}));
  if (!isForGpu)
    plan.dynamicPercent = choices.pick({0, 0, 30, 100});
  if (choices.percent(15))
    plan.memories = {Shaped::MemRef};
  return plan;
}

void addPatterns(Route &route, std::initializer_list<StringRef> sets) {
  for (StringRef set : sets)
    route.passes.tryAdd(cat("transform.apply_patterns.vector.", set), OnShaped);
}

/// The order in which compilers take vectors down to one dimension.
void lowerVectors(Route &route) {
  for (StringRef set :
       {"lower_masked_transfers", "transfer_permutation_patterns",
        "reduction_to_contract", "lower_contraction", "lower_multi_reduction",
        "lower_outerproduct", "lower_masks", "transfer_to_scf",
        "lower_transfer", "lower_transpose", "lower_shape_cast"})
    if (route.choices.percent(50))
      addPatterns(route, {set});
}

void scheduleOnHost(Route &route, Scheduler &scheduler) {
  Choices &choices = route.choices;
  for (int64_t steps = choices.pick({0, 1, 1, 2, 2, 3, 4});
       steps && !scheduler.isOver; --steps) {
    scheduler.addStep();
    if (choices.percent(10))
      route.passes.tryAdd(
          choices.pick({"canonicalize", "cse", "transform.loop.peel"}),
          OnShaped);
  }
  if (choices.percent(50))
    scheduler.vectorize();
  route.addSome(0, 3);
  if (choices.percent(45) && route.bufferize())
    route.addSome(0, 2);
  if (route.passes.expects("vector.transfer") && choices.percent(25))
    lowerVectors(route);
}

void applyToFunction(Route &route, StringRef transform) {
  route.passes.appendScript(
      cat("%f = transform.structured.match ops{[\"func.func\"]} in %top : (",
          anyOp, ") -> ", anyOp, "\ntransform.gpu.", transform, " : (", anyOp,
          ") -> ", anyOp));
}

void scheduleOnGpu(Route &route, Scheduler &scheduler) {
  Choices &choices = route.choices;
  PipelineBuilder &passes = route.passes;
  if (!scheduler.distribute("block"))
    return scheduleOnHost(route, scheduler);
  bool hasThreads = choices.percent(50) && scheduler.distribute("thread");
  Shape threads = hasThreads ? scheduler.workers : Shape(3, 1);
  if (choices.percent(40))
    scheduler.tile();
  bool hasVectors =
      choices.percent(25) && choices.takeCommon("schedule/vectors-on-gpu");
  if (hasVectors) {
    scheduler.vectorize();
    addPatterns(route, {"lower_masked_transfers", "lower_contraction",
                        "lower_multi_reduction", "lower_outerproduct",
                        "transfer_permutation_patterns", "lower_gather"});
  }
  // What a tile copies to itself goes away once its views are merged.
  passes.append("one-shot-bufferize{bufferize-function-boundaries=true "
                "function-boundary-type-conversion=identity-layout-map},"
                "canonicalize,cse,canonicalize");
  applyToFunction(route, "map_forall_to_blocks %f generate_gpu_launch");
  if (hasThreads)
    passes.appendScript(
        cat("%f = transform.structured.match ops{[\"gpu.launch\"]} in %top : (",
            anyOp, ") -> ", anyOp,
            "\ntransform.gpu.map_nested_forall_to_threads %f block_dims = [",
            commas(threads), "] sync_after_distribute = false : (", anyOp,
            ") -> ", anyOp));
  if (hasVectors) {
    passes.append("convert-vector-to-scf{full-unroll=true target-rank=0}");
    addPatterns(route, {"lower_masks", "lower_transfer", "lower_broadcast",
                        "lower_transpose", "lower_shape_cast"});
    passes.append("test-spirv-vector-unrolling,func.func(test-scalar-vector-"
                  "transfer-lowering)");
  }
  passes.append(cat(
      "convert-linalg-to-loops,fold-memref-alias-ops,lower-affine,canonicalize,"
      "gpu-launch-sink-index-computations,gpu-kernel-outlining,canonicalize,"
      "gpu.module(test-spirv-entry-point-abi{workgroup-size=",
      threads[0], ',', threads[1], ',', threads[2], "})"));
  passes.lowerKernels();
}

} // namespace

Case generate(Choices &choices, const GeneratorOptions &options) {
  bool isForGpu = choices.percent(28);
  Program p(choices, drawPlan(choices, isForGpu));
  bool isOnTensors = p.drawMemory() == Shaped::Tensor;
  static const Statements around = [] {
    Statements all = linalgStatements();
    llvm::append_range(all, tensorStatements());
    return all;
  }();
  auto writeOthers = [&] {
    if (isOnTensors && !isForGpu && choices.percent(35))
      writeStatements(p, around,
                      choices.between(1, std::max(options.size / 20, 1U)));
  };
  writeOthers();
  Structured op = writeStructured(p, mark);
  choices.takeCommon(op.name);
  writeOthers();
  Case generated = p.finish();
  if (isForGpu)
    generated.program = cat("module attributes {spirv.target_env = ", target,
                            "} {\n", generated.program, "}\n");

  Route route(choices, options, generated);
  Scheduler scheduler(route, op, isOnTensors);
  (isForGpu ? scheduleOnGpu : scheduleOnHost)(route, scheduler);
  route.passes.finish(generated);
  return generated;
}

} // namespace phifuzz::gen::schedule
