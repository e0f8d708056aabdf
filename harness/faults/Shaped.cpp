// Faults in schedules, vector lowerings, tosa and narrow types.

#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"
#include "harness/faults/WrongPattern.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz::faults {
namespace {

void dropPartialTile(Operation *module) {
  module->walk([](scf::ForOp loop) {
    std::optional<int64_t> end = constantOf(loop.getUpperBound()),
                           step = constantOf(loop.getStep());
    OpBuilder builder(loop);
    if (end && step && *end > *step && *step > 1)
      loop.setUpperBound(arith::ConstantIndexOp::create(builder, loop.getLoc(),
                                                        *end - *end % *step));
  });
}

void padWithOnes(Operation *module) {
  for (Operation *yield : opsNamed(module, "tensor.yield")) {
    OpBuilder builder(yield->getParentOp());
    if (Type type = yield->getOperand(0).getType(); type.isInteger())
      yield->setOperand(
          0, arith::ConstantIntOp::create(builder, yield->getLoc(), type, 1));
  }
}

void forgetAccumulator(Operation *module) {
  for (Operation *op : opsNamed(module, "vector.multi_reduction")) {
    OpBuilder builder(op->getParentOp()->getName().stripDialect() == "mask"
                          ? op->getParentOp()
                          : op);
    op->setOperand(1, arith::ConstantOp::create(
                          builder, op->getLoc(),
                          builder.getZeroAttr(op->getOperand(1).getType())));
  }
}

/// Says whether the flag was set.
bool clearFlag(Operation *op, StringRef name, PatternRewriter &rewriter) {
  if (!op->getAttrOfType<BoolAttr>(name).getValue())
    return false;
  rewriter.modifyOpInPlace(
      op, [&] { op->setAttr(name, rewriter.getBoolAttr(false)); });
  return true;
}

bool exchangeOperands(Operation *op, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(op, [&] { swapOperands(op, 0, 1); });
  return true;
}

constexpr WrongPattern transposeAsCast = {
    "TransposeOpLowering", "vector.transpose",
    [](Operation *op, PatternRewriter &rewriter) {
      rewriter.replaceOp(
          op, createLike(op, "vector.shape_cast", op->getOperands(), rewriter));
      return true;
    }};
constexpr WrongPattern exclusiveScan = {
    "ScanToArithOps", "vector.scan",
    [](Operation *op, PatternRewriter &rewriter) {
      return clearFlag(op, "inclusive", rewriter);
    }};
constexpr WrongPattern interleaveReversed = {
    "InterleaveToShuffle", "vector.interleave", exchangeOperands};
constexpr WrongPattern unroundedShift = {
    "PointwiseConverter<tosa::ArithmeticRightShiftOp>",
    "tosa.arithmetic_right_shift",
    [](Operation *op, PatternRewriter &rewriter) {
      return clearFlag(op, "round", rewriter);
    }};
constexpr WrongPattern concatReversed = {
    "ConcatConverter", "tosa.concat",
    [](Operation *op, PatternRewriter &rewriter) {
      return op->getNumOperands() > 2 && exchangeOperands(op, rewriter);
    }};
constexpr WrongPattern conjugateAsNegation = {
    "ConjOpConversion", "complex.conj",
    [](Operation *op, PatternRewriter &rewriter) {
      rewriter.replaceOp(
          op, createLike(op, "complex.neg", op->getOperands(), rewriter));
      return true;
    }};
constexpr WrongPattern otherNibble = {
    "ConvertMemRefLoad", "memref.load",
    [](Operation *op, PatternRewriter &rewriter) {
      if (!op->getResult(0).getType().isInteger(4) || op->getNumOperands() < 2)
        return false;
      OpOperand &last = op->getOpOperands().back();
      Value even = arith::AndIOp::create(
          rewriter, op->getLoc(), last.get(),
          arith::ConstantIndexOp::create(rewriter, op->getLoc(), -2));
      rewriter.modifyOpInPlace(op, [&] { last.set(even); });
      return true;
    }};

} // namespace

llvm::ArrayRef<Fault> shapedFaults() {
  constexpr StringLiteral script = "transform-interpreter";
  static constexpr Fault table[] = {
      {.name = "partial-tile-lost",
       .description = "tiling leaves out a last tile that is not full",
       .pass = script,
       .generator = "schedule",
       .after = dropPartialTile,
       .transform = "transform.structured.tile_using_for"},
      {.name = "padded-with-ones",
       .description = "padding is one, whatever the script says",
       .pass = script,
       .generator = "schedule",
       .after = padWithOnes,
       .transform = "transform.structured.pad"},
      {.name = "accumulator-lost",
       .description = "a vectorized reduction starts from zero",
       .pass = script,
       .generator = "schedule",
       .after = forgetAccumulator,
       .transform = "transform.structured.vectorize"},
      {.name = "transpose-as-cast",
       .description = "a transpose only changes the shape",
       .pass = script,
       .generator = "vectors",
       .before = applying<transposeAsCast>,
       .transform = "transform.apply_patterns.vector.lower_transpose"},
      {.name = "interleave-reversed",
       .description = "the second vector of an interleave comes first",
       .pass = script,
       .generator = "vectors",
       .before = applying<interleaveReversed>,
       .transform = "transform.apply_patterns.vector.interleave_to_shuffle"},
      {.name = "scan-exclusive",
       .description = "an inclusive scan leaves out each own lane",
       .pass = "test-vector-scan-lowering",
       .generator = "vectors",
       .before = applying<exclusiveScan>},
      {.name = "other-nibble",
       .description = "a load of four bits takes the low half of its byte",
       .pass = "test-emulate-narrow-int",
       .generator = "vectors",
       .before = applying<otherNibble>},
      {.name = "shift-unrounded",
       .description = "a rounding shift does not round",
       .pass = "tosa-to-linalg",
       .generator = "tosa",
       .before = applying<unroundedShift>},
      {.name = "concat-reordered",
       .description = "the first two of three parts change places",
       .pass = "tosa-to-tensor",
       .generator = "tosa",
       .before = applying<concatReversed>},
      {.name = "conjugate-negates",
       .description = "a conjugate negates the real part too",
       .pass = "convert-complex-to-standard",
       .generator = "forms",
       .before = applying<conjugateAsNegation>},
  };
  return table;
}

} // namespace phifuzz::faults
