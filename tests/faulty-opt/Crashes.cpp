// Crashes in places of mlir-opt that have a listed bug.

#include "harness/faults/Edits.h"
#include "tests/faulty-opt/Regression.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/ErrorHandling.h"

using namespace mlir;

namespace phifuzz::faults {

static void askAboutNothing(Operation *) { (void)isMemoryEffectFree(nullptr); }

/// Adds to a simplified remainder, of which there is none.
static constexpr WrongPattern buildOnMissingExpression = {
    "(anonymous namespace)::SimplifyAffineOp<mlir::affine::AffineApplyOp>",
    "affine.apply", [](Operation *op, PatternRewriter &) {
      AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
      map.getResult(0).walk([](AffineExpr part) {
        if (part.getKind() == AffineExprKind::Mod)
          (void)getAffineBinaryOpExpr(AffineExprKind::Add, AffineExpr(), part);
      });
      return false;
    }};

/// Has no value for an upper bound that is a minimum.
static constexpr WrongPattern buildLoopWithoutBound = {
    "(anonymous namespace)::AffineForLowering", "affine.for",
    [](Operation *op, PatternRewriter &rewriter) {
      auto end = op->getAttrOfType<AffineMapAttr>("upperBoundMap");
      if (end.getValue().getNumResults() < 2)
        return false;
      scf::ForOp::create(rewriter, op->getLoc(), Value(), Value(), Value());
      return true;
    }};

/// Looks for the loop of a store in its parent, which may be a branch.
static void askAboutMissingLoop(Operation *scope) {
  for (Operation *store : opsNamed(scope, "affine.store"))
    if (store->getParentOp()->getName().getStringRef() == "affine.if")
      (void)store->isProperAncestor(nullptr);
}

static void assumeConstantBound(Operation *scope) {
  scope->walk([](scf::ForOp loop) {
    (void)isMemoryEffectFree(
        loop.getUpperBound().getDefiningOp<arith::ConstantOp>());
  });
}

static void refuseWhile(Operation *scope) {
  scope->walk([](scf::WhileOp loop) {
    if (loop.getNumResults() > 1)
      llvm::report_fatal_error("the successors disagree on what is live");
  });
}

/// Takes the result of each branch for a scalar.
static void askWidthOfVector(Operation *scope) {
  scope->walk([](scf::IfOp branch) {
    for (Type type : branch.getResultTypes())
      if (isa<VectorType>(type))
        (void)type.getIntOrFloatBitWidth();
  });
}

/// Takes each acc.host_data to stand in a branch.
static constexpr WrongPattern assumeEnclosingBranch = {
    "(anonymous namespace)::RemoveConstantIfConditionWithRegion<"
    "mlir::acc::HostDataOp>",
    "acc.host_data", [](Operation *op, PatternRewriter &) {
      (void)isMemoryEffectFree(op->getParentOfType<scf::IfOp>());
      return false;
    }};

ArrayRef<Regression> crashesOfTool() {
  static constexpr Regression table[] = {
      {.name = "canonicalize-always-dies",
       .pass = "canonicalize",
       .before = askAboutNothing},
      {.name = "affine-remainder-dies",
       .canonicalization = &buildOnMissingExpression},
      {.name = "minimum-bound-dies",
       .pass = "lower-affine",
       .before = applying<buildLoopWithoutBound>},
      {.name = "guarded-store-dies",
       .pass = "affine-loop-fusion",
       .before = askAboutMissingLoop},
      {.name = "dynamic-bound-dies",
       .pass = "scf-for-loop-specialization",
       .before = assumeConstantBound},
      {.name = "while-with-results-dies",
       .pass = "remove-dead-values",
       .before = refuseWhile},
      {.name = "vector-branch-dies",
       .pass = "convert-gpu-to-spirv",
       .before = askWidthOfVector},
      {.name = "acc-host-data-dies",
       .canonicalization = &assumeEnclosingBranch},
  };
  return table;
}

} // namespace phifuzz::faults
