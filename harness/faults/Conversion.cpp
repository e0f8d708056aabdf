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

static void readFirstVectorOnly(Operation *module) {
  for (Operation *op : opsNamed(module, "vector.shuffle"))
    if (op->getOperand(0).getType() == op->getOperand(1).getType())
      op->setOperand(1, op->getOperand(0));
}

static void insertIntoFirstLane(Operation *module) {
  for (Operation *op : opsNamed(module, "vector.insert")) {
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

static void addWithoutAtomics(Operation *module) {
  for (Operation *op : plainOps(module, "spirv.AtomicIAdd")) {
    OpBuilder builder(op);
    auto create = [&](StringRef name, ValueRange operands, TypeRange types) {
      return builder.create(op->getLoc(), builder.getStringAttr(name), operands,
                            types);
    };
    Value pointer = op->getOperand(0);
    Value old =
        create("spirv.Load", pointer, op->getResultTypes())->getResult(0);
    Value sum = create("spirv.IAdd", {old, op->getOperand(1)}, old.getType())
                    ->getResult(0);
    create("spirv.Store", {pointer, sum}, {});
    op->getResult(0).replaceAllUsesWith(old);
    op->erase();
  }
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

ArrayRef<Fault> conversionFaults() {
  constexpr StringRef toSpirv = "convert-gpu-to-spirv";
  static constexpr Fault table[] = {
      {.name = "shift-drops-sign",
       .description = "an arithmetic shift becomes a logical one",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) {
             rename(module, "arith.shrsi", "arith.shrui");
           }},
      {.name = "maximum-is-signed",
       .description = "an unsigned maximum becomes a signed one",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) {
             rename(module, "arith.maxui", "arith.maxsi");
           }},
      {.name = "float-from-unsigned",
       .description = "a signed integer is converted to a float as unsigned",
       .pass = toSpirv,
       .generator = "kernel",
       .before =
           [](Operation *module) {
             rename(module, "arith.sitofp", "arith.uitofp");
           }},
      {.name = "one-trip-more",
       .description = "a loop also runs for its upper bound",
       .pass = toSpirv,
       .generator = "kernel",
       .after = runOneTripMore},
      {.name = "shuffle-one-vector",
       .description = "a shuffle takes all lanes from its first vector",
       .pass = toSpirv,
       .generator = "kernel",
       .before = readFirstVectorOnly},
      {.name = "insert-first-lane",
       .description = "an insertion ignores its position",
       .pass = toSpirv,
       .generator = "kernel",
       .before = insertIntoFirstLane},
      {.name = "barrier-dropped",
       .description = "a barrier is lowered to nothing",
       .pass = toSpirv,
       .generator = "kernel",
       .after = dropBarriers},
      {.name = "atomic-not-atomic",
       .description = "an atomic addition becomes a load, a sum and a store",
       .pass = toSpirv,
       .generator = "kernel",
       .after = addWithoutAtomics},
      {.name = "wrong-dimension",
       .description = "a workgroup's id in y is read from z",
       .pass = toSpirv,
       .generator = "kernel",
       .before = confuseDimensions},
      {.name = "floor-rounds-up",
       .description = "a floor becomes a ceiling",
       .pass = "convert-math-to-spirv",
       .generator = "kernel",
       .before =
           [](Operation *module) {
             rename(module, "math.floor", "math.ceil");
           }},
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
  };
  return table;
}

} // namespace phifuzz::faults
