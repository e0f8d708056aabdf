// Faults in block merging, in async tokens and in mappings to processors.

#include "harness/faults/Tables.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace phifuzz::faults {

/// Whether two blocks hold the same ops and lead to the same blocks.
static bool lookAlike(Block &first, Block &second) {
  auto sameOp = [](Operation &a, Operation &b) {
    return a.getName() == b.getName() &&
           a.getOperandTypes() == b.getOperandTypes() &&
           llvm::equal(a.getSuccessors(), b.getSuccessors());
  };
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    sameOp);
}

/// Takes the step of a merge that goes wrong: an operand in which two blocks
/// differ becomes an argument, although it is the result of the terminator that
/// would have to pass it.
static void mergeTerminatorResult(Operation *module) {
  module->walk([](BranchOpInterface branch) {
    if (branch->getNumResults() != 1)
      return;
    Value result = branch->getResult(0);
    Block *block = branch->getSuccessor(0);
    auto isTwin = [block](Block &other) {
      return &other != block && lookAlike(other, *block);
    };
    auto isInBlock = [block](OpOperand &use) {
      return use.getOwner()->getBlock() == block;
    };
    if (!block->getSinglePredecessor() ||
        llvm::none_of(result.getUses(), isInBlock) ||
        llvm::none_of(*block->getParent(), isTwin))
      return;
    result.replaceUsesWithIf(
        block->addArgument(result.getType(), result.getLoc()), isInBlock);
    branch.getSuccessorOperands(0).append(result);
  });
}

/// Lists again the last dependency of each wait that returns a token.
static void duplicateToken(Operation *module) {
  module->walk([](gpu::WaitOp wait) {
    if (wait.getAsyncToken() && !wait.getAsyncDependencies().empty())
      wait.getAsyncDependenciesMutable().append(
          wait.getAsyncDependencies().back());
  });
}

/// Lets a copy start without waiting for the kernel before it.
static void loseDependency(Operation *module) {
  module->walk([](gpu::MemcpyOp copy) {
    for (auto [index, token] : llvm::enumerate(copy.getAsyncDependencies()))
      if (token.getDefiningOp<gpu::LaunchFuncOp>())
        return copy.getAsyncDependenciesMutable().erase(index);
  });
}

/// The first processor of the kind of `unit` that `mapping` leaves free.
static Attribute findFreeUnit(ArrayRef<Attribute> mapping,
                              DeviceMappingAttrInterface unit) {
  auto first = unit.isLinearMapping() ? gpu::MappingId::LinearDim0
                                      : gpu::MappingId::DimX;
  for (uint64_t offset = 0; offset < (unit.isLinearMapping() ? 10 : 3);
       ++offset) {
    auto id = gpu::MappingId(static_cast<uint64_t>(first) + offset);
    Attribute candidate;
    if (isa<gpu::GPUThreadMappingAttr>(unit))
      candidate = gpu::GPUThreadMappingAttr::get(unit.getContext(), id);
    else if (isa<gpu::GPUBlockMappingAttr>(unit))
      candidate = gpu::GPUBlockMappingAttr::get(unit.getContext(), id);
    if (!llvm::is_contained(mapping, candidate))
      return candidate;
  }
  return nullptr;
}

/// Does what a lowering without the check for duplicates would: both induction
/// variables read one id. The second dimension then moves to a free processor,
/// with one trip, so that the real check passes.
static void acceptDuplicateMapping(Operation *module) {
  module->walk([](scf::ForallOp loop) {
    if (!loop.getMapping() || !loop.getDynamicUpperBound().empty())
      return;
    SmallVector<Attribute> mapping(loop.getMapping()->getValue());
    SmallVector<int64_t> trips(loop.getStaticUpperBound());
    for (unsigned second = 0; second < trips.size(); ++second) {
      unsigned first = llvm::find(mapping, mapping[second]) - mapping.begin();
      auto unit = dyn_cast<DeviceMappingAttrInterface>(mapping[second]);
      Attribute free =
          unit && first != second ? findFreeUnit(mapping, unit) : nullptr;
      if (!free)
        continue;
      loop.getInductionVar(second).replaceAllUsesWith(
          loop.getInductionVar(first));
      mapping[second] = free;
      trips[second] = 1;
    }
    loop.setMappingAttr(ArrayAttr::get(loop.getContext(), mapping));
    loop.setStaticUpperBound(trips);
  });
}

llvm::ArrayRef<Fault> familyFaults() {
  static constexpr Fault faults[] = {
      {.name = "merge-terminator-result",
       .description = "block merging makes a terminator pass its own result",
       .pass = "canonicalize",
       .generator = "blocks",
       .after = mergeTerminatorResult},
      {.name = "async-duplicate-token",
       .description = "a gpu.wait gets a token that it already depends on",
       .pass = "gpu-async-region",
       .generator = "async",
       .after = duplicateToken},
      {.name = "async-lost-dependency",
       .description = "a gpu.memcpy does not wait for the kernel before it",
       .pass = "gpu-async-region",
       .generator = "async",
       .after = loseDependency},
      {.name = "mapping-duplicate",
       .description = "two dimensions of a loop may be mapped to one processor",
       .pass = "transform-interpreter",
       .generator = "mapping",
       .before = acceptDuplicateMapping},
  };
  return faults;
}

} // namespace phifuzz::faults
