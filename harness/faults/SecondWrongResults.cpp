// Wrong results in places of the linked MLIR that have a listed bug.

#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"
#include "harness/faults/WrongPattern.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace phifuzz::faults {

static Operation *definedBy(Value value, StringRef name) {
  Operation *op = value.getDefiningOp();
  return op && op->getName().getStringRef() == name ? op : nullptr;
}

/// The expansion negates the remainder of the absolute values unless the
/// dividend equals its own.
static void takeSignFromDivisor(Operation *module) {
  for (Operation *select : opsNamed(module, "spirv.Select")) {
    Operation *test = definedBy(select->getOperand(0), "spirv.IEqual");
    Operation *rest = definedBy(select->getOperand(1), "spirv.UMod");
    if (!test || !rest || test->getOperand(1) != rest->getOperand(0))
      continue;
    if (Operation *absolute = definedBy(rest->getOperand(1), "spirv.GL.SAbs"))
      test->setOperands({absolute->getOperand(0), rest->getOperand(1)});
  }
}

static void commuteNarrowComparisons(Operation *module) {
  module->walk([](arith::CmpIOp compare) {
    Type type = compare.getLhs().getType();
    if (type.isInteger(8) || type.isInteger(16))
      swapOperands(compare, 0, 1);
  });
}

static void multiplyUnsigned(Operation *module) {
  rename(module, "spirv.SMulExtended", "spirv.UMulExtended");
}

static void mirrorAtomicKind(Operation *module) {
  using enum arith::AtomicRMWKind;
  static constexpr std::pair<arith::AtomicRMWKind, arith::AtomicRMWKind>
      opposites[] = {{mins, maxs}, {minu, maxu}, {andi, ori}};
  module->walk([](memref::AtomicRMWOp update) {
    for (auto [lower, raise] : opposites)
      if (update.getKind() == lower || update.getKind() == raise)
        update.setKind(update.getKind() == lower ? raise : lower);
  });
}

static void reverseLiterals(Operation *module) {
  for (Operation *op : opsNamed(module, "spirv.Switch"))
    if (auto literals = op->getAttrOfType<DenseIntElementsAttr>("literals")) {
      auto values = llvm::to_vector(literals.getValues<APInt>());
      std::ranges::reverse(values);
      op->setAttr("literals",
                  DenseElementsAttr::get(literals.getType(), values));
    }
}

static void swapEdgeArguments(Operation *module) {
  for (Operation *op : opsNamed(module, "spirv.BranchConditional")) {
    OperandRange passed = cast<BranchOpInterface>(op)
                              .getSuccessorOperands(1)
                              .getForwardedOperands();
    if (passed.size() >= 2 && passed[0].getType() == passed[1].getType())
      swapOperands(op, passed.getBeginOperandIndex(),
                   passed.getBeginOperandIndex() + 1);
  }
}

static constexpr WrongPattern reassociateDifferences = {
    "(anonymous namespace)::SubISubILHSRHSLHS", "arith.subi",
    [](Operation *op, PatternRewriter &rewriter) {
      Operation *inner = definedBy(op->getOperand(0), "arith.subi");
      if (!inner)
        return false;
      Value right =
          createLike(op, "arith.subi",
                     {inner->getOperand(1), op->getOperand(1)}, rewriter)
              ->getResult(0);
      rewriter.replaceOp(op,
                         createLike(op, "arith.subi",
                                    {inner->getOperand(0), right}, rewriter));
      return true;
    }};

static constexpr WrongPattern loseSliceOffsets = {
    "mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<"
    "mlir::tensor::ExtractSliceOp, SliceReturnTypeCanonicalizer, "
    "SliceCanonicalizer>",
    "tensor.extract_slice", [](Operation *op, PatternRewriter &rewriter) {
      auto old = op->getAttrOfType<DenseI64ArrayAttr>("static_offsets");
      SmallVector<int64_t> offsets(old.asArrayRef());
      auto first = llvm::find_if(offsets, [](int64_t at) { return at > 0; });
      if (first == offsets.end())
        return false;
      *first = 0;
      rewriter.modifyOpInPlace(op, [&] {
        op->setAttr("static_offsets", rewriter.getDenseI64ArrayAttr(offsets));
      });
      return true;
    }};

static constexpr WrongPattern losePartialIteration = {
    "(anonymous namespace)::ForLoopPeelingPattern", "scf.for",
    [](Operation *op, PatternRewriter &rewriter) {
      auto loop = cast<scf::ForOp>(op);
      int64_t step = constantOf(loop.getStep()).value_or(0);
      if (step < 2)
        return false;
      Value slack = arith::ConstantOp::create(
          rewriter, op->getLoc(),
          rewriter.getIntegerAttr(loop.getStep().getType(), step - 1));
      Value end = arith::SubIOp::create(rewriter, op->getLoc(),
                                        loop.getUpperBound(), slack);
      rewriter.modifyOpInPlace(op, [&] { loop.setUpperBound(end); });
      return true;
    }};

static void loseOddIteration(Operation *module) {
  for (Operation *loop : opsNamed(module, "affine.for")) {
    AffineMap end =
        loop->getAttrOfType<AffineMapAttr>("upperBoundMap").getValue();
    if (end.isSingleConstant() && end.getSingleConstantResult() % 2 == 1)
      loop->setAttr("upperBoundMap", AffineMapAttr::get(AffineMap::get(
                                         end.getNumDims(), end.getNumSymbols(),
                                         end.getResult(0) - 1)));
  }
}

static void keepInitialRange(Operation *module) {
  module->walk(
      [](scf::ForOp loop) { loop->replaceAllUsesWith(loop.getInitArgs()); });
}

static constexpr WrongPattern narrowAnyComparison = {
    "(anonymous namespace)::NarrowCmpI", "arith.cmpi", narrowToI32};

static void countFromOtherEnd(Operation *module) {
  for (Operation *op : opsNamed(module, "math.ctlz"))
    replace(op, "math.cttz", op->getOperand(0));
}

static constexpr WrongPattern shiftLowHalfOnly = {
    "(anonymous namespace)::ConvertShRUI", "arith.shrui", narrowToI32};

static constexpr WrongPattern commuteBody = {
    "mlir::linalg::LinalgSpecializationPattern", "linalg.generic",
    [](Operation *op, PatternRewriter &rewriter) {
      Block &body = op->getRegion(0).front();
      auto ordered = llvm::find_if(body, [](Operation &inner) {
        return isa<arith::SubIOp, arith::SubFOp, arith::DivFOp>(inner);
      });
      if (ordered == body.end())
        return false;
      rewriter.modifyOpInPlace(op, [&] { swapOperands(&*ordered, 0, 1); });
      return true;
    }};

ArrayRef<Fault> secondWrongResults() {
  static constexpr Fault table[] = {
      {.name = "remainder-sign-from-divisor",
       .description = "a signed remainder takes the sign of its divisor",
       .pass = "convert-gpu-to-spirv",
       .generator = "kernel",
       .after = takeSignFromDivisor},
      {.name = "narrow-comparison-commutes",
       .description = "the operands of an i8 or i16 comparison change places",
       .pass = "convert-gpu-to-spirv",
       .generator = "kernel",
       .before = commuteNarrowComparisons},
      {.name = "wide-product-unsigned",
       .description = "arith.mulsi_extended multiplies without signs",
       .pass = "convert-gpu-to-spirv",
       .generator = "kernel",
       .after = multiplyUnsigned},
      {.name = "atomic-kind-mirrored",
       .description = "an atomic update becomes its opposite, as min does max",
       .pass = "convert-gpu-to-spirv",
       .generator = "kernel",
       .before = mirrorAtomicKind},
      {.name = "switch-literals-reversed",
       .description = "a switch's literals are written back to front",
       .pass = "serialize",
       .generator = "cfg",
       .before = reverseLiterals},
      {.name = "false-edge-arguments-swapped",
       .description = "two phis exchange the values of a branch's false edge",
       .pass = "serialize",
       .generator = "cfg",
       .before = swapEdgeArguments},
      {.name = "difference-reassociated",
       .description = "(a - b) - c becomes a - (b - c)",
       .pass = "canonicalize",
       .generator = "kernel",
       .before = applying<reassociateDifferences>},
      {.name = "slice-offset-lost",
       .description = "a constant offset of a tensor's slice becomes zero",
       .pass = "canonicalize",
       .generator = "loops",
       .before = applying<loseSliceOffsets>},
      {.name = "peeled-iteration-lost",
       .description = "the partial iteration of a peeled loop never runs",
       .pass = "scf-for-loop-peeling",
       .generator = "kernel",
       .before = applying<losePartialIteration>},
      {.name = "unroll-loses-odd-iteration",
       .description = "an odd upper bound is rounded down",
       .pass = "affine-loop-unroll",
       .generator = "loops",
       .before = loseOddIteration},
      {.name = "loop-result-keeps-range",
       .description = "a loop's result is taken for its initial value",
       .pass = "int-range-optimizations",
       .generator = "kernel",
       .before = keepInitialRange},
      {.name = "comparison-narrowed-unproven",
       .description = "an i64 comparison is narrowed whatever its range",
       .pass = "arith-int-range-narrowing",
       .generator = "kernel",
       .before = applying<narrowAnyComparison>},
      {.name = "leading-zeros-are-trailing",
       .description = "math.ctlz counts from the other end",
       .pass = "math-expand-ops",
       .generator = "kernel",
       .before = countFromOtherEnd},
      {.name = "wide-shift-loses-high-half",
       .description = "an i64 shift to the right works on the low half alone",
       .pass = "arith-emulate-wide-int",
       .generator = "kernel",
       .before = applying<shiftLowHalfOnly>},
      {.name = "specialized-operands-swapped",
       .description = "a subtraction in a linalg.generic is taken to commute",
       .pass = "linalg-specialize-generic-ops",
       .generator = "loops",
       .before = applying<commuteBody>},
  };
  return table;
}

} // namespace phifuzz::faults
