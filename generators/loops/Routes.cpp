#include "generators/loops/LoopPlan.h"

#include "generators/Writer.h"
#include "generators/pipeline/PipelineBuilder.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

unsigned factsOf(const LoopPlan &plan, const Traits &traits) {
  unsigned facts = EntersAtMain | HasParallelLoops | FewAccesses;
  if (plan.goal != LoopPlan::Spirv)
    facts |= NotLowered;
  if (plan.element.isFloat())
    facts |= HasFloats;
  if (plan.element == i64)
    facts |= HasWideIntegers;
  // Bufferization makes views of its own.
  if (!traits.hasAliases && plan.style != LoopPlan::LinalgOnTensors)
    facts |= NoAliasing;
  return facts;
}

/// The way of one program down the stack. Each step adds random passes, and
/// then either lowers and goes on to the next step or ends the pipeline: at the
/// plan's goal, or where steering denies the lowering.
class Route {
public:
  Route(Choices &choices, const LoopPlan &plan, const Traits &traits)
      : choices(choices), plan(plan), traits(traits),
        facts(factsOf(plan, traits)), passes(choices, plan.release, facts) {}

  void fromTensors();
  void fromLinalg();
  void fromAffineSource();
  void fromLoops();
  std::string finish() const { return passes.finish(); }

private:
  void addSome(Phase phase, unsigned least, unsigned most) {
    passes.addRandom(phase, choices.between(least, most));
  }
  bool stopsOnHost(unsigned chance) {
    return plan.goal == LoopPlan::Host && choices.percent(chance);
  }
  /// Adds each of the passes by chance, in their order.
  void tryEach(llvm::ArrayRef<StringRef> names, unsigned chance) {
    for (StringRef name : names)
      if (choices.percent(chance))
        passes.tryAdd(name, OnLinalg);
  }
  /// Only while nothing is deallocated.
  void moveAllocations(unsigned chance) {
    tryEach(
        {"buffer-hoisting", "buffer-loop-hoisting", "promote-buffers-to-stack"},
        chance);
  }
  void manageBuffers();
  void fromAffine();
  void mapAffineNests();
  void mapParallelLoops();
  /// `blockSize` is that of every launch; empty if they differ.
  void fromLaunches(Extents blockSize);

  Choices &choices;
  const LoopPlan &plan;
  const Traits &traits;
  unsigned facts;
  PipelineBuilder passes;
};

void Route::fromTensors() {
  if (plan.staysOnTensors) {
    addSome(OnTensors, 1, 4);
    // The padding adds zeros, which turns a sum of -0.0 into 0.0.
    if (plan.element.isInteger() && choices.percent(40) &&
        passes.tryAdd("linalg-block-pack-matmul", OnTensors))
      addSome(OnTensors, 0, 2);
    return;
  }
  addSome(OnTensors, 0, 4);
  if (traits.hasTensorArith)
    passes.append("convert-elementwise-to-linalg");
  tryEach({"eliminate-empty-tensors"}, 35);
  if (!passes.tryAdd("one-shot-bufferize", OnTensors))
    return;
  manageBuffers();
  if (!stopsOnHost(35))
    fromLinalg();
}

void Route::manageBuffers() {
  if (plan.callsKernel)
    tryEach({"drop-equivalent-buffer-results", "buffer-results-to-out-params"},
            35);
  moveAllocations(25);
  if (plan.goal != LoopPlan::Spirv && choices.percent(35) &&
      passes.tryAdd("ownership-based-buffer-deallocation", OnLinalg))
    tryEach({"canonicalize", "buffer-deallocation-simplification",
             "bufferization-lower-deallocations",
             "convert-bufferization-to-memref", "optimize-allocation-liveness"},
            70);
}

void Route::fromLinalg() {
  addSome(OnLinalg, 0, 2);
  bool affineCanMap = plan.goal == LoopPlan::Host || (facts & NoAliasing);
  if (plan.style == LoopPlan::LinalgOnBuffers && affineCanMap &&
      choices.percent(50)) {
    if (passes.tryAdd("convert-linalg-to-affine-loops", OnLinalg))
      fromAffine();
    return;
  }
  bool isSequential = plan.goal == LoopPlan::Host && choices.percent(30);
  if (passes.tryAdd(isSequential ? "convert-linalg-to-loops"
                                 : "convert-linalg-to-parallel-loops",
                    OnLinalg))
    fromLoops();
}

void Route::fromAffineSource() {
  if (plan.mappedLoops() > 0)
    return mapAffineNests();
  // The pass jams the function's first op.
  if ((facts & NoAliasing) && choices.percent(30) &&
      (traits.opensWithParallelLoop ||
       choices.take("affine.for/jammed-with-dependence")))
    passes.tryAdd("affine-loop-unroll-jam", OnAffine);
  moveAllocations(3);
  fromAffine();
}

void Route::fromAffine() {
  if (plan.goal == LoopPlan::Host) {
    addSome(OnAffine, 1, 5);
    if (choices.percent(35) && passes.tryAdd("lower-affine", OnAffine))
      fromLoops();
    return;
  }
  addSome(OnAffine, 0, 3);
  if ((facts & NoAliasing) && choices.takeCommon("affine-parallelize"))
    // One level only, so that no loop is mapped to threads unseen.
    passes.append("func.func(affine-parallelize{max-nested=1})");
  if (passes.tryAdd("lower-affine", OnAffine))
    fromLoops();
}

void Route::mapAffineNests() {
  passes.append(
      cat("func.func(convert-affine-for-to-gpu{gpu-block-dims=", plan.blockDims,
          " gpu-thread-dims=", plan.threadDims, "})"));
  Extents blockSize;
  if (traits.blockSizes.size() == 1)
    blockSize = *traits.blockSizes.begin();
  if (plan.threadDims == 0)
    blockSize = {1};
  if (llvm::is_contained(blockSize, 0))
    blockSize.clear();
  fromLaunches(blockSize);
}

void Route::fromLoops() {
  if (traits.hasForall && (plan.goal != LoopPlan::Host || choices.percent(50)))
    passes.tryAdd("scf-forall-to-parallel", OnLoops);
  if (plan.goal != LoopPlan::Host)
    return mapParallelLoops();
  addSome(OnLoops, plan.style == LoopPlan::Scf ? 1 : 0, 4);
}

void Route::mapParallelLoops() {
  addSome(OnLoops, 0, 2);
  // Tiling makes the loops that are mapped to threads. Loops of any rank agree
  // on their number if only the first dimension is tiled.
  int64_t threads = 1;
  if (plan.goal == LoopPlan::Spirv && choices.percent(50) &&
      choices.takeCommon("scf-parallel-loop-tiling")) {
    threads = choices.between(2, 4);
    bool checksBounds =
        choices.percent(50) &&
        choices.take("scf-parallel-loop-tiling/no-min-max-bounds");
    passes.append(cat(
        "func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=", threads,
        checksBounds ? " no-min-max-bounds=true" : "", "})"));
  }
  // The mapping needs the tile sizes folded, and `canonicalize` would also
  // remove the loops of one trip.
  if (threads > 1)
    passes.append("fold-memref-alias-ops,func.func(gpu-map-parallel-loops)");
  else if (!passes.tryAdd("gpu-map-parallel-loops", OnLoops))
    return;
  if (passes.tryAdd("convert-parallel-loops-to-gpu", OnLoops))
    fromLaunches({threads});
}

void Route::fromLaunches(Extents blockSize) {
  bool lowers = plan.goal == LoopPlan::Spirv && !blockSize.empty();
  if (!lowers && choices.percent(30))
    passes.tryAdd("gpu-decompose-memrefs", OnLoops);
  if (!passes.tryAdd("lower-affine", OnLoops))
    return;
  // A kernel takes whole buffers, and has only sequential loops.
  if (lowers && !(facts & NoAliasing))
    passes.append("fold-memref-alias-ops,lower-affine");
  if (lowers && plan.style != LoopPlan::Affine && plan.release >= 22)
    passes.append("scf-parallel-for-to-nested-fors");
  if (choices.percent(75))
    passes.tryAdd("gpu-launch-sink-index-computations", OnLoops);
  if (!passes.tryAdd("gpu-kernel-outlining", OnLoops))
    return;
  addSome(OnKernels, 0, 2);
  if (!lowers)
    return;
  blockSize.resize(3, 1);
  passes.append(cat("canonicalize,gpu.module(test-spirv-entry-point-abi{"
                    "workgroup-size=",
                    blockSize[0], ',', blockSize[1], ',', blockSize[2], "})"));
  passes.lowerKernels();
}

} // namespace

std::string choosePipeline(Choices &choices, const LoopPlan &plan,
                           const Traits &traits) {
  Route route(choices, plan, traits);
  switch (plan.style) {
  case LoopPlan::Affine:
    route.fromAffineSource();
    break;
  case LoopPlan::Scf:
    route.fromLoops();
    break;
  case LoopPlan::LinalgOnBuffers:
    route.fromLinalg();
    break;
  case LoopPlan::LinalgOnTensors:
    route.fromTensors();
    break;
  }
  return route.finish();
}

} // namespace phifuzz::gen::loops
