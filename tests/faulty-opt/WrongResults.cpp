// Wrong results in places of mlir-opt that have a listed bug.

#include "harness/faults/Edits.h"
#include "tests/faulty-opt/Regression.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace phifuzz::faults {

static void swapInitialValues(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    OperandRange initial = loop.getInitArgs();
    if (initial.size() >= 2 && initial[0].getType() == initial[1].getType())
      swapOperands(loop, initial.getBeginOperandIndex(),
                   initial.getBeginOperandIndex() + 1);
  });
}

static void swapFloorDivision(Operation *scope) {
  for (Operation *op : opsNamed(scope, "index.floordivs"))
    swapOperands(op, 0, 1);
}

static void subtractWithBorrow(Operation *scope) {
  rename(scope, "spirv.IAddCarry", "spirv.ISubBorrow");
}

static void exchangeMinimumAndMaximum(Operation *scope) {
  using enum gpu::AllReduceOperation;
  static constexpr std::pair<gpu::AllReduceOperation, gpu::AllReduceOperation>
      opposites[] = {{MINSI, MAXSI}, {MINUI, MAXUI}, {MINNUMF, MAXNUMF}};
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

/// Folds an addition into the bounds although the induction variable has other
/// users.
static void foldSharedInductionVariable(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    Value variable = loop.getInductionVar();
    for (Operation *user : variable.getUsers()) {
      auto sum = dyn_cast<arith::AddIOp>(user);
      if (!sum || variable.hasOneUse() ||
          !loop.isDefinedOutsideOfLoop(sum.getRhs()))
        continue;
      OpBuilder builder(loop);
      for (OpOperand &bound : loop->getOpOperands().take_front(2))
        bound.set(arith::AddIOp::create(builder, sum.getLoc(), bound.get(),
                                        sum.getRhs()));
      sum.replaceAllUsesWith(variable);
      return;
    }
  });
}

/// Takes a carried value for the initial one, which is invariant.
static void hoistUseOfCarriedValue(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    for (auto [carried, initial] :
         llvm::zip(loop.getRegionIterArgs(), loop.getInitArgs()))
      for (Operation *user : carried.getUsers())
        if (user->getNumResults() == 1 && user->getNumOperands() == 2 &&
            isPure(user) && user->getNumRegions() == 0 &&
            loop.isDefinedOutsideOfLoop(user->getOperand(1))) {
          user->setOperand(0, initial);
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

static void reverseCases(Operation *scope) {
  scope->walk([](scf::IndexSwitchOp op) {
    op.setCases(llvm::to_vector(llvm::reverse(op.getCases())));
  });
}

static void divideAsIfExact(Operation *scope) {
  rename(scope, "arith.ceildivsi", "arith.divsi");
}

static constexpr WrongPattern narrowAnyShift = {
    "(anonymous namespace)::NarrowElementwise", "arith.shrsi", narrowToI32};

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
      {.name = "initial-values-swapped",
       .pass = "convert-gpu-to-spirv",
       .before = swapInitialValues},
      {.name = "floor-division-swapped",
       .pass = "convert-index-to-spirv",
       .before = swapFloorDivision},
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
      {.name = "shared-variable-folded",
       .pass = "scf-for-loop-range-folding",
       .before = foldSharedInductionVariable},
      {.name = "carried-value-hoisted",
       .pass = "loop-invariant-code-motion",
       .after = hoistUseOfCarriedValue},
      {.name = "loads-merged-by-buffer",
       .pass = "affine-scalrep",
       .before = mergeLoadsOfOneBuffer},
      {.name = "partial-tile-runs-whole",
       .pass = "scf-parallel-loop-tiling",
       .after = runWholeTiles},
      {.name = "switch-cases-reversed",
       .pass = "convert-scf-to-cf",
       .before = reverseCases},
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
