// Crashes in places of the linked MLIR that have a listed bug.

#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"
#include "harness/faults/WrongPattern.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/ErrorHandling.h"

using namespace mlir;

namespace phifuzz::faults {

static Operation *firstNested(Operation *op, StringRef name) {
  std::vector<Operation *> ops = opsNamed(op, name);
  return ops.empty() || ops.front() == op ? nullptr : ops.front();
}

static void refuseLoopInSelection(Operation *module) {
  for (Operation *selection : opsNamed(module, "spirv.mlir.selection"))
    if (firstNested(selection, "spirv.mlir.loop"))
      llvm::report_fatal_error("a block has no id");
}

/// Takes the operand of a conversion that it has not found.
static constexpr WrongPattern compareMissingInteger = {
    "CmpFIntToFPConst", "arith.cmpf",
    [](Operation *op, PatternRewriter &rewriter) {
      Operation *left = op->getOperand(0).getDefiningOp();
      Operation *right = op->getOperand(1).getDefiningOp();
      if (!left || left->getNumOperands() < 2 || !right ||
          !right->hasTrait<OpTrait::ConstantLike>())
        return false;
      createLike(op, "arith.cmpi", {Value(), op->getOperand(1)}, rewriter);
      return true;
    }};

/// Divides by the divisor without its lowest set bit.
static constexpr WrongPattern divideByClearedDivisor = {
    "UModSimplification", "spirv.UMod", [](Operation *op, PatternRewriter &) {
      if (auto number = constantOf(op->getOperand(1)); number > 0) {
        APInt divisor(64, *number);
        (void)divisor.urem(divisor & (divisor - 1));
      }
      return false;
    }};

static void eraseUsedLoad(Operation *module) {
  for (Operation *load : opsNamed(module, "affine.load"))
    if (load->getParentOp()->getName().getStringRef() == "affine.for" &&
        !load->use_empty())
      return load->erase();
}

/// Asks about the producer of each input, which an argument lacks.
static constexpr WrongPattern askMissingProducer = {
    "(anonymous namespace)::DecomposeProjectedPermutation", "linalg.generic",
    [](Operation *op, PatternRewriter &) {
      if (op->getNumOperands() > 2)
        (void)isMemoryEffectFree(op->getOperand(1).getDefiningOp());
      return false;
    }};

static constexpr WrongPattern refuseSeveralBuffers = {
    "(anonymous namespace)::SplitDeallocWhenNotAliasingAnyOther",
    "bufferization.dealloc", [](Operation *op, PatternRewriter &) {
      if (op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes")[0] > 1)
        std::abort();
      return false;
    }};

/// Looks for the loop to tile with it, which an innermost loop lacks.
static constexpr WrongPattern tileMissingInnerLoop = {
    "(anonymous namespace)::ACCLoopTilingImpl", "acc.loop",
    [](Operation *op, PatternRewriter &) {
      (void)op->isProperAncestor(firstNested(op, "acc.loop"));
      return false;
    }};

/// Takes the first operand of each construct for the result of an op.
static void askAboutMissingOperand(Operation *module) {
  for (StringRef name :
       {"acc.parallel", "acc.kernels", "acc.serial", "acc.data"})
    for (Operation *op : opsNamed(module, name))
      (void)isMemoryEffectFree(
          op->getNumOperands() ? op->getOperand(0).getDefiningOp() : nullptr);
}

ArrayRef<Fault> secondCrashes() {
  static constexpr Fault table[] = {
      {.name = "loop-in-selection-dies",
       .description = "the serializer gives up on a loop in a selection",
       .pass = "serialize",
       .generator = "cfg",
       .before = refuseLoopInSelection},
      {.name = "float-comparison-dies",
       .description = "a comparison with a constant gets a null operand",
       .pass = "canonicalize",
       .generator = "kernel",
       .before = applying<compareMissingInteger>},
      {.name = "power-of-two-modulus-dies",
       .description =
           "a modulus that is a power of two leads to a zero divisor",
       .pass = "canonicalize",
       .generator = "cfg",
       .before = applying<divideByClearedDivisor>},
      {.name = "coalescing-erases-load",
       .description = "a load in a loop is erased while it has uses",
       .pass = "affine-loop-coalescing",
       .generator = "loops",
       .after = eraseUsedLoad},
      {.name = "specializing-argument-dies",
       .description = "a second input is taken to have a defining op",
       .pass = "linalg-specialize-generic-ops",
       .generator = "loops",
       .before = applying<askMissingProducer>},
      {.name = "dealloc-of-several-dies",
       .description = "a deallocation of two buffers aborts",
       .pass = "buffer-deallocation-simplification",
       .generator = "loops",
       .before = applying<refuseSeveralBuffers>},
      {.name = "acc-innermost-loop-dies",
       .description = "each acc.loop is taken to hold another",
       .pass = "acc-loop-tiling",
       .generator = "openacc",
       .before = applying<tileMissingInnerLoop>},
      {.name = "acc-bare-construct-dies",
       .description = "a construct is taken to have a computed operand",
       .pass = "acc-if-clause-lowering",
       .generator = "openacc",
       .before = askAboutMissingOperand},
  };
  return table;
}

} // namespace phifuzz::faults
