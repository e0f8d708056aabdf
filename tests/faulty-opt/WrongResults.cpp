// Wrong results in places of mlir-opt that have a listed bug.

#include "harness/faults/Edits.h"
#include "tests/faulty-opt/Regression.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace phifuzz::faults {

static void forgetLastUpdate(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    if (loop.getNumResults() > 0)
      loop.getBody()->getTerminator()->getOpOperands().back().set(
          loop.getRegionIterArgs().back());
  });
}

static void swapDivisionOperands(Operation *scope) {
  for (StringRef name : {"index.floordivs", "index.ceildivs", "index.ceildivu"})
    for (Operation *op : opsNamed(scope, name))
      swapOperands(op, 0, 1);
}

static void subtractWithBorrow(Operation *scope) {
  rename(scope, "spirv.IAddCarry", "spirv.ISubBorrow");
}

static void exchangeMinimumAndMaximum(Operation *scope) {
  using enum gpu::AllReduceOperation;
  static constexpr std::pair<gpu::AllReduceOperation, gpu::AllReduceOperation>
      opposites[] = {{MINSI, MAXSI}, {MINUI, MAXUI}, {MINIMUMF, MAXIMUMF}};
  scope->walk([](gpu::SubgroupReduceOp reduce) {
    for (auto [minimum, maximum] : opposites)
      if (reduce.getOp() == minimum || reduce.getOp() == maximum)
        reduce.setOp(reduce.getOp() == minimum ? maximum : minimum);
  });
}

/// Takes every constant addend for zero.
static constexpr WrongPattern loseAddend = {
    "IAddCarryFold", "spirv.IAddCarry",
    [](Operation *op, PatternRewriter &rewriter) {
      if (constantOf(op->getOperand(1)).value_or(0) == 0)
        return false;
      Type type = op->getOperand(0).getType();
      Value zero =
          rewriter
              .create(
                  op->getLoc(), rewriter.getStringAttr("spirv.Constant"), {},
                  type,
                  rewriter.getNamedAttr("value", rewriter.getZeroAttr(type)))
              ->getResult(0);
      rewriter.replaceOp(op, createLike(op, "spirv.CompositeConstruct",
                                        {op->getOperand(0), zero}, rewriter));
      return true;
    }};

/// Takes any binary op under it for a smaller remainder.
static constexpr WrongPattern loseModulus = {
    "UModSimplification", "spirv.UMod",
    [](Operation *op, PatternRewriter &rewriter) {
      Operation *inner = op->getOperand(0).getDefiningOp();
      if (!inner || inner->getNumOperands() != 2 ||
          !constantOf(op->getOperand(1)))
        return false;
      rewriter.replaceOp(op, op->getOperand(0));
      return true;
    }};

static constexpr WrongPattern loseSubscriptOffset = {
    "(anonymous namespace)::SimplifyAffineOp<mlir::affine::AffineStoreOp>",
    "affine.store", [](Operation *op, PatternRewriter &rewriter) {
      AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
      for (AffineExpr subscript : map.getResults()) {
        auto sum = dyn_cast<AffineBinaryOpExpr>(subscript);
        if (!sum || sum.getKind() != AffineExprKind::Add ||
            !isa<AffineConstantExpr>(sum.getRHS()))
          continue;
        map = map.replace(sum, sum.getLHS(), map.getNumDims(),
                          map.getNumSymbols());
        rewriter.modifyOpInPlace(
            op, [&] { op->setAttr("map", AffineMapAttr::get(map)); });
        return true;
      }
      return false;
    }};

/// Folds a sum or a product into the lower bound, and not into the upper one or
/// the step.
static void foldIntoLowerBound(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    Value variable = loop.getInductionVar();
    Operation *user = variable.hasOneUse() ? *variable.user_begin() : nullptr;
    if (!isa_and_nonnull<arith::AddIOp, arith::MulIOp>(user) ||
        !loop.isDefinedOutsideOfLoop(user->getOperand(1)))
      return;
    user->getResult(0).replaceAllUsesWith(variable);
    user->setOperand(0, loop.getLowerBound());
    user->moveBefore(loop);
    loop.setLowerBound(user->getResult(0));
  });
}

/// Takes the induction variable for its lower bound, which is invariant.
static void hoistCastOfVariable(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    for (Operation *user : loop.getInductionVar().getUsers())
      if (isa<arith::IndexCastOp>(user)) {
        user->setOperand(0, loop.getLowerBound());
        return user->moveBefore(loop);
      }
  });
}

static void mergeLoadsOfOneBuffer(Operation *scope) {
  for (Operation *load : opsNamed(scope, "affine.load"))
    for (Operation *op = load->getPrevNode(); op; op = op->getPrevNode())
      if (op->getName() == load->getName() &&
          op->getOperand(0) == load->getOperand(0)) {
        load->replaceAllUsesWith(op);
        break;
      }
}

/// The first result of a tile's bound is the size of a whole tile.
static void runWholeTiles(Operation *scope) {
  for (Operation *op : opsNamed(scope, "affine.min"))
    if (llvm::any_of(op->getUsers(), llvm::IsaPred<scf::ParallelOp>)) {
      AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
      op->setAttr("map", AffineMapAttr::get(map.getSubMap({0})));
    }
}

static void swapArms(Operation *scope) {
  scope->walk([](scf::IfOp branch) {
    if (!branch.elseBlock())
      return;
    Region held;
    held.takeBody(branch.getThenRegion());
    branch.getThenRegion().takeBody(branch.getElseRegion());
    branch.getElseRegion().takeBody(held);
  });
}

static void divideAsIfExact(Operation *scope) {
  for (Operation *op : opsNamed(scope, "arith.ceildivsi"))
    replace(op, "arith.divsi", llvm::to_vector(op->getOperands()));
}

static constexpr WrongPattern narrowAnyShift = {
    "(anonymous namespace)::NarrowElementwise", "arith.shrui", narrowToI32};

static constexpr WrongPattern extendWithZeros = {
    "(anonymous namespace)::ConvertOpToUnsigned<mlir::arith::ExtSIOp, "
    "mlir::arith::ExtUIOp>",
    "arith.extsi", [](Operation *op, PatternRewriter &rewriter) {
      rewriter.replaceOp(
          op, createLike(op, "arith.extui", op->getOperands(), rewriter));
      return true;
    }};

static constexpr WrongPattern takeMinimum = {
    "(anonymous namespace)::MaximumMinimumFOpConverter<"
    "mlir::arith::MaximumFOp, mlir::arith::CmpFPredicate::UGT>",
    "arith.maximumf", [](Operation *op, PatternRewriter &rewriter) {
      rewriter.replaceOp(
          op, createLike(op, "arith.minimumf", op->getOperands(), rewriter));
      return true;
    }};

/// Takes two inputs of one element type for the same operand.
static constexpr WrongPattern mergeInputs = {
    "(anonymous namespace)::FuseElementwiseOps", "linalg.generic",
    [](Operation *op, PatternRewriter &rewriter) {
      auto arguments = op->getRegion(0).getArguments();
      if (arguments.size() < 3 ||
          arguments[0].getType() != arguments[1].getType())
        return false;
      rewriter.replaceAllUsesWith(arguments[1], arguments[0]);
      return true;
    }};

static void skipCopiesToNewBuffers(Operation *scope) {
  scope->walk([](memref::CopyOp copy) {
    if (copy.getTarget().getDefiningOp<memref::AllocOp>())
      copy.erase();
  });
}

static void eraseBranchesWithoutResults(Operation *scope) {
  scope->walk([](scf::IfOp branch) {
    if (branch.getNumResults() == 0)
      branch.erase();
  });
}

ArrayRef<Regression> wrongResultsOfTool() {
  static constexpr Regression table[] = {
      {.name = "last-carried-value-stale",
       .pass = "convert-gpu-to-spirv",
       .before = forgetLastUpdate},
      {.name = "rounding-division-swapped",
       .pass = "convert-index-to-spirv",
       .before = swapDivisionOperands},
      {.name = "carry-is-borrow",
       .pass = "convert-gpu-to-spirv",
       .after = subtractWithBorrow},
      {.name = "subgroup-minimum-is-maximum",
       .pass = "convert-gpu-to-spirv",
       .before = exchangeMinimumAndMaximum},
      {.name = "constant-addend-lost", .canonicalization = &loseAddend},
      {.name = "modulus-lost", .canonicalization = &loseModulus},
      {.name = "subscript-offset-lost",
       .canonicalization = &loseSubscriptOffset},
      {.name = "only-lower-bound-folded",
       .pass = "scf-for-loop-range-folding",
       .before = foldIntoLowerBound},
      {.name = "varying-cast-hoisted",
       .pass = "loop-invariant-code-motion",
       .after = hoistCastOfVariable},
      {.name = "loads-merged-by-buffer",
       .pass = "affine-scalrep",
       .before = mergeLoadsOfOneBuffer},
      {.name = "partial-tile-runs-whole",
       .pass = "scf-parallel-loop-tiling",
       .after = runWholeTiles},
      {.name = "branch-arms-swapped",
       .pass = "convert-scf-to-cf",
       .before = swapArms},
      {.name = "ceiling-taken-for-exact",
       .pass = "int-range-optimizations",
       .before = divideAsIfExact},
      {.name = "shift-narrowed-unproven",
       .pass = "arith-int-range-narrowing",
       .before = applying<narrowAnyShift>},
      {.name = "extension-unsigned-unproven",
       .pass = "arith-unsigned-when-equivalent",
       .before = applying<extendWithZeros>},
      {.name = "maximum-is-minimum",
       .pass = "arith-expand",
       .before = applying<takeMinimum>},
      {.name = "fusion-merges-inputs",
       .pass = "linalg-fuse-elementwise-ops",
       .before = applying<mergeInputs>},
      {.name = "buffer-copy-skipped",
       .pass = "one-shot-bufferize",
       .after = skipCopiesToNewBuffers},
      {.name = "branch-with-effects-erased",
       .pass = "remove-dead-values",
       .after = eraseBranchesWithoutResults},
  };
  return table;
}

} // namespace phifuzz::faults
