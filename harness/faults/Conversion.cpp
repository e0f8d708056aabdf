// Faults in passes that lower one dialect to another.

#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace phifuzz::faults {

static void runOneTripMore(Operation *module) {
  for (Operation *loop : opsNamed(module, "spirv.mlir.loop"))
    for (Operation *test : opsNamed(loop, "spirv.SLessThan"))
      if (test->getLoc() == loop->getLoc())
        replace(test, "spirv.SLessThanEqual",
                {test->getOperand(0), test->getOperand(1)});
}

static void useFirstLane(Operation *module, StringRef name) {
  for (Operation *op : opsNamed(module, name)) {
    auto position = op->getAttrOfType<DenseI64ArrayAttr>("static_position");
    if (position.size() == 1 && position[0] > 0)
      op->setAttr("static_position",
                  DenseI64ArrayAttr::get(op->getContext(), {0}));
  }
}

static void dropBarriers(Operation *module) {
  for (Operation *op : opsNamed(module, "spirv.ControlBarrier"))
    op->erase();
}

static void splitAtomic(Operation *op, StringRef arithmetic) {
  OpBuilder builder(op);
  auto create = [&](StringRef name, ValueRange operands, TypeRange types) {
    return builder.create(op->getLoc(), builder.getStringAttr(name), operands,
                          types);
  };
  Value pointer = op->getOperand(0);
  Value old = create("spirv.Load", pointer, op->getResultTypes())->getResult(0);
  Operation *updated =
      create(arithmetic, {old, op->getOperand(1)}, op->getResultTypes());
  create("spirv.Store", {pointer, updated->getResult(0)}, {});
  op->getResult(0).replaceAllUsesWith(old);
  op->erase();
}

static void splitAtomics(Operation *module) {
  static constexpr std::pair<StringRef, StringRef> kinds[] = {
      {"spirv.AtomicIAdd", "spirv.IAdd"},
      {"spirv.AtomicSMax", "spirv.GL.SMax"},
      {"spirv.AtomicSMin", "spirv.GL.SMin"},
      {"spirv.AtomicUMax", "spirv.GL.UMax"},
      {"spirv.AtomicUMin", "spirv.GL.UMin"}};
  for (auto [atomic, arithmetic] : kinds)
    for (Operation *op : plainOps(module, atomic))
      splitAtomic(op, arithmetic);
}

static void confuseDimensions(Operation *module) {
  module->walk([](gpu::BlockIdOp op) {
    if (op.getDimension() == gpu::Dimension::y)
      op.setDimension(gpu::Dimension::z);
  });
}

static void forgetWideIntegers(Operation *module) {
  for (Operation *op : opsNamed(module, "spirv.module")) {
    auto triple = op->getAttrOfType<spirv::VerCapExtAttr>("vce_triple");
    if (!triple)
      continue;
    auto capabilities = llvm::to_vector(triple.getCapabilities());
    llvm::erase(capabilities, spirv::Capability::Int64);
    op->setAttr("vce_triple",
                spirv::VerCapExtAttr::get(
                    triple.getVersion(), capabilities,
                    llvm::to_vector(triple.getExtensions()), op->getContext()));
  }
}

static void stepByOne(Operation *module) {
  for (Operation *loop : opsNamed(module, "affine.for"))
    loop->setAttr("step", Builder(loop).getIndexAttr(1));
}

static void testFirstConstraint(Operation *module) {
  for (Operation *op : opsNamed(module, "affine.if")) {
    IntegerSet set = op->getAttrOfType<IntegerSetAttr>("condition").getValue();
    op->setAttr("condition", IntegerSetAttr::get(IntegerSet::get(
                                 set.getNumDims(), set.getNumSymbols(),
                                 set.getConstraints().take_front(),
                                 set.getEqFlags().take_front())));
  }
}

static void misreadAccumulator(Operation *module) {
  for (Operation *op : opsNamed(module, "linalg.generic")) {
    Block &body = op->getRegion(0).front();
    BlockArgument first = body.getArguments().front();
    BlockArgument accumulator = body.getArguments().back();
    if (first.getType() == accumulator.getType())
      accumulator.replaceAllUsesWith(first);
  }
}

static void startFromZero(Operation *module) {
  module->walk([](scf::ParallelOp loop) {
    if (!loop->hasAttr("mapping"))
      return;
    OpBuilder builder(loop);
    loop.getLowerBoundMutable()[0].set(
        arith::ConstantIndexOp::create(builder, loop.getLoc(), 0));
  });
}

static void launchOneBlock(Operation *module) {
  module->walk([](gpu::LaunchOp launch) {
    OpBuilder builder(launch);
    launch.getGridSizeYMutable().set(
        arith::ConstantIndexOp::create(builder, launch.getLoc(), 1));
  });
}

static void swapArmsInLoops(Operation *module) {
  module->walk([](scf::IfOp op) {
    if (op.getNumResults() == 0 || !op->getParentOfType<LoopLikeOpInterface>())
      return;
    Region held;
    held.takeBody(op.getThenRegion());
    op.getThenRegion().takeBody(op.getElseRegion());
    op.getElseRegion().takeBody(held);
  });
}

static void forgetNan(Operation *module) {
  using enum arith::CmpFPredicate;
  for (Operation *op : plainOps(module, "arith.cmpf")) {
    auto compare = cast<arith::CmpFOp>(op);
    // The unordered predicates follow the ordered ones, in the same order.
    if (compare.getPredicate() >= UEQ && compare.getPredicate() <= UNE)
      compare.setPredicate(static_cast<arith::CmpFPredicate>(
          llvm::to_underlying(compare.getPredicate()) -
          (llvm::to_underlying(UEQ) - llvm::to_underlying(OEQ))));
  }
}

ArrayRef<Fault> conversionFaults() {
  constexpr StringRef toSpirv = "convert-gpu-to-spirv";
  static constexpr Fault table[] = {
      {.name = "shift-drops-sign",
       .description = "an arithmetic shift becomes a logical one",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) { mark(plainOps(module, "arith.shrsi")); },
       .after =
           [](Operation *module) {
             renameMarked(module, "spirv.ShiftRightArithmetic",
                          "spirv.ShiftRightLogical");
           }},
      {.name = "division-is-signed",
       .description = "an unsigned division becomes a signed one",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) { mark(plainOps(module, "arith.divui")); },
       .after =
           [](Operation *module) {
             renameMarked(module, "spirv.UDiv", "spirv.SDiv");
           }},
      {.name = "float-from-unsigned",
       .description = "a signed integer is converted to a float as unsigned",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) { mark(plainOps(module, "arith.sitofp")); },
       .after =
           [](Operation *module) {
             renameMarked(module, "spirv.ConvertSToF", "spirv.ConvertUToF");
           }},
      {.name = "one-trip-more",
       .description = "a loop also runs for its upper bound",
       .pass = toSpirv,
       .generator = "kernel",
       .after = runOneTripMore},
      {.name = "insert-first-lane",
       .description = "an insertion ignores its position",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) { useFirstLane(module, "vector.insert"); }},
      {.name = "barrier-dropped",
       .description = "a barrier is lowered to nothing",
       .pass = toSpirv,
       .generator = "kernel",
       .after = dropBarriers},
      {.name = "atomic-not-atomic",
       .description = "an atomic update becomes a load, an op and a store",
       .pass = toSpirv,
       .generator = "kernel",
       .after = splitAtomics},
      {.name = "wrong-dimension",
       .description = "a workgroup's id in y is read from z",
       .pass = toSpirv,
       .generator = "kernel",
       .before = confuseDimensions},
      {.name = "capability-forgotten",
       .description = "Int64 is left out of the deduced capabilities",
       .pass = "spirv-update-vce",
       .generator = "kernel",
       .after = forgetWideIntegers},
      {.name = "step-ignored",
       .description = "every affine loop steps by one",
       .pass = "lower-affine",
       .generator = "loops",
       .before = stepByOne},
      {.name = "first-constraint-only",
       .description = "an affine.if tests only the first of its constraints",
       .pass = "lower-affine",
       .generator = "loops",
       .before = testFirstConstraint},
      {.name = "accumulator-misread",
       .description = "a linalg.generic reads its first input for its output",
       .pass = "convert-linalg-to-parallel-loops",
       .generator = "loops",
       .before = misreadAccumulator},
      {.name = "lower-bound-ignored",
       .description = "a mapped loop starts from zero",
       .pass = "convert-parallel-loops-to-gpu",
       .generator = "loops",
       .before = startFromZero},
      {.name = "grid-flattened",
       .description = "a launch has one workgroup in y",
       .pass = "gpu-kernel-outlining",
       .generator = "loops",
       .before = launchOneBlock},
      {.name = "if-in-loop",
       .description =
           "an scf.if that has results and lies in a loop swaps its arms",
       .pass = toSpirv,
       .generator = "kernel",
       .before = swapArmsInLoops},
      {.name = "compare-forgets-nan",
       .description = "an unordered float comparison becomes an ordered one",
       .pass = toSpirv,
       .generator = "kernel",
       .before = forgetNan},
      {.name = "extract-first-lane",
       .description = "an extraction ignores its position",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) { useFirstLane(module, "vector.extract"); }},
      {.name = "absolute-value-negates",
       .description = "an absolute value negates whatever the sign",
       .pass = "convert-math-to-spirv",
       .generator = "kernel",
       .before = [](Operation *module) { mark(plainOps(module, "math.absi")); },
       .after =
           [](Operation *module) {
             renameMarked(module, "spirv.GL.SAbs", "spirv.SNegate");
           }},
  };
  return table;
}

} // namespace phifuzz::faults
