#include "oracles/invariants/Mapping.h"

#include "oracles/script/Script.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace phifuzz {

static constexpr StringLiteral mapToBlocks =
    "transform.gpu.map_forall_to_blocks";
static constexpr StringLiteral mapToThreads =
    "transform.gpu.map_nested_forall_to_threads";

/// Script ops that remove a loop only by mapping it to processors.
static constexpr StringLiteral mappingScriptOps[] = {
    "transform.named_sequence",
    "transform.sequence",
    "transform.structured.match",
    mapToBlocks,
    mapToThreads,
    "transform.yield"};

/// What is illegal about the loop's mapping, or nothing.
static StringRef findFlaw(scf::ForallOp loop) {
  SmallVector<DeviceMappingAttrInterface> units = loop.getDeviceMappingAttrs();
  for (auto [index, unit] : llvm::enumerate(units)) {
    if (llvm::is_contained(ArrayRef(units).take_front(index), unit))
      return "maps two dimensions to one processor";
    if (unit.getTypeID() != units.front().getTypeID())
      return "mixes kinds of processor";
    if (unit.isLinearMapping() != units.front().isLinearMapping())
      return "mixes linear and 3-D ids";
  }
  return "";
}

static StringRef findFlaw(scf::ParallelOp loop) {
  unsigned used = 0;
  for (; loop; loop = dyn_cast<scf::ParallelOp>(loop->getParentOp())) {
    auto mapping = loop->getAttrOfType<ArrayAttr>("mapping");
    if (!mapping)
      break;
    for (Attribute entry : mapping) {
      auto unit = dyn_cast<gpu::ParallelLoopDimMappingAttr>(entry);
      if (!unit || unit.getProcessor() == gpu::Processor::Sequential)
        continue;
      unsigned bit = 1U << static_cast<unsigned>(unit.getProcessor());
      if (used & bit)
        return "maps two dimensions of a nest to one processor";
      used |= bit;
    }
  }
  return "";
}

namespace {
struct IllegalLoop {
  Operation *op;
  StringRef flaw;
};
} // namespace

static SmallVector<IllegalLoop> findIllegalLoops(Operation *root) {
  SmallVector<IllegalLoop> loops;
  root->walk([&](Operation *op) {
    StringRef flaw;
    if (auto forall = dyn_cast<scf::ForallOp>(op))
      flaw = findFlaw(forall);
    else if (auto parallel = dyn_cast<scf::ParallelOp>(op))
      flaw = findFlaw(parallel);
    // The transform interpreter erases a loop that does nothing.
    if (!flaw.empty() && !wouldOpBeTriviallyDead(op))
      loops.push_back({op, flaw});
  });
  return loops;
}

static bool scriptOnlyMaps(Operation *source) {
  auto visit = [](Operation *op) {
    StringRef name = op->getName().getStringRef();
    return name.starts_with("transform.") &&
                   !llvm::is_contained(mappingScriptOps, name)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return !source->walk(visit).wasInterrupted();
}

/// Any other pass is free to ignore a mapping, and to run the loop in order.
static bool applies(Operation *source, ArrayRef<PassStep> passes) {
  auto onlyMaps = [source](const PassStep &step) {
    return step.name == "convert-parallel-loops-to-gpu" ||
           (step.name == "transform-interpreter" && scriptOnlyMaps(source));
  };
  return llvm::all_of(passes, onlyMaps) && !findIllegalLoops(source).empty();
}

static std::optional<Violation> check(Operation *source, Operation *result,
                                      ArrayRef<PassStep>) {
  SmallVector<IllegalLoop> left = findIllegalLoops(result);
  for (const IllegalLoop &loop : findIllegalLoops(source)) {
    auto *same = llvm::find_if(left, [&](const IllegalLoop &other) {
      return other.op->getAttr("mapping") == loop.op->getAttr("mapping");
    });
    if (same == left.end())
      return Violation{"an illegal mapping is refused",
                       (loop.op->getName().getStringRef() + " " + loop.flaw +
                        ", and was lowered")
                           .str(),
                       loop.op};
    left.erase(same);
  }
  return std::nullopt;
}

Invariant mappingInvariant() { return {"mapping", applies, check}; }

template <typename... Kinds>
static unsigned countLoopsAround(Operation *op) {
  unsigned count = 0;
  for (auto loop = op->getParentOfType<scf::ForallOp>(); loop;
       loop = loop->getParentOfType<scf::ForallOp>())
    count +=
        llvm::any_of(loop.getDeviceMappingAttrs(), llvm::IsaPred<Kinds...>);
  return count;
}

/// Whether each iteration of the loops around `op` belongs to one thread.
static bool hasOneThread(Operation *op) {
  unsigned warps = countLoopsAround<gpu::GPUWarpMappingAttr>(op);
  return countLoopsAround<gpu::GPUThreadMappingAttr>(op) + warps == 1 &&
         countLoopsAround<gpu::GPULaneMappingAttr>(op) == warps &&
         countLoopsAround<gpu::GPUWarpgroupMappingAttr>(op) == 0;
}

static bool isSingle(gpu::KernelDim3 size) {
  return matchPattern(size.x, m_One()) && matchPattern(size.y, m_One()) &&
         matchPattern(size.z, m_One());
}

bool mappingChangesMeaning(Operation *source, ArrayRef<PassStep> passes) {
  bool mapsBlocks = false;
  bool mapsThreads = false;
  bool addsBarriers = false;
  for (const PassStep &step : passes)
    for (Operation *op : scriptOf(source, step)) {
      mapsBlocks |= op->getName().getStringRef() == mapToBlocks;
      if (op->getName().getStringRef() != mapToThreads)
        continue;
      mapsThreads = true;
      auto syncs = op->getAttrOfType<BoolAttr>("sync_after_distribute");
      addsBarriers |= !syncs || syncs.getValue();
    }
  if (!mapsBlocks && !mapsThreads)
    return false;
  bool changes = false;
  source->walk([&](Operation *op) {
    if (auto launch = dyn_cast<gpu::LaunchOp>(op))
      changes |= (mapsBlocks && !isSingle(launch.getGridSizeOperandValues())) ||
                 (mapsThreads && !isSingle(launch.getBlockSizeOperandValues()));
    // Only the threads that run the outer loop would reach that barrier.
    changes |=
        addsBarriers && isa<scf::ForallOp>(op) &&
        countLoopsAround<gpu::GPUThreadMappingAttr, gpu::GPUWarpMappingAttr,
                         gpu::GPUWarpgroupMappingAttr>(op) > 0;
    bool isOnDevice = op->getParentOfType<gpu::LaunchOp>() ||
                      op->getParentOfType<scf::ForallOp>();
    if (!isOnDevice || op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
        isMemoryEffectFree(op))
      return;
    changes |=
        (mapsBlocks && countLoopsAround<gpu::GPUBlockMappingAttr>(op) != 1) ||
        (mapsThreads && !hasOneThread(op));
  });
  return changes;
}

} // namespace phifuzz
