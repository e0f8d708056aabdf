// Passes of a compiler that changes. It is built twice: as it was, and with
// REGRESSED as a change left it.

#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace {

Value createLike(PatternRewriter &rewriter, Operation *like, StringRef name,
                 ValueRange operands) {
  return rewriter
      .create(OperationState(like->getLoc(), name, operands,
                             like->getResultTypes()))
      ->getResult(0);
}

/// a ^ b is (a | b) - (a & b). The regression adds the two.
struct ExpandXor : RewritePattern {
  static constexpr StringRef passName = "toy-expand-xor";

  explicit ExpandXor(MLIRContext *context)
      : RewritePattern("arith.xori", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!op->getResult(0).getType().isInteger(32))
      return failure();
    Value either = createLike(rewriter, op, "arith.ori", op->getOperands());
    Value both = createLike(rewriter, op, "arith.andi", op->getOperands());
    rewriter.replaceOp(op, createLike(rewriter, op,
                                      REGRESSED ? "arith.addi" : "arith.subi",
                                      {either, both}));
    return success();
  }
};

/// Wrong in both builds: it takes a load for the last one from its buffer,
/// whatever the indices. A pattern of MLIR with a listed bug has the same name.
struct ConvertLoad : RewritePattern {
  static constexpr StringRef passName = "toy-reuse-loads";

  explicit ConvertLoad(MLIRContext *context)
      : RewritePattern("memref.load", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    for (Operation *last = op->getPrevNode(); last; last = last->getPrevNode())
      if (last->getName() == op->getName() &&
          last->getOperand(0) == op->getOperand(0)) {
        rewriter.replaceOp(op, last->getResults());
        return success();
      }
    return failure();
  }
};

/// Right in both builds, but only the changed one does anything.
struct DropCast : RewritePattern {
  static constexpr StringRef passName = "toy-drop-casts";

  explicit DropCast(MLIRContext *context)
      : RewritePattern("memref.cast", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!REGRESSED || op->getOperandTypes() != op->getResultTypes())
      return failure();
    rewriter.replaceOp(op, op->getOperands());
    return success();
  }
};

template <typename Pattern>
struct PatternPass : PassWrapper<PatternPass<Pattern>, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PatternPass)

  StringRef getArgument() const override { return Pattern::passName; }

  void runOnOperation() override {
    RewritePatternSet patterns(&this->getContext());
    patterns.add<Pattern>(&this->getContext());
    (void)applyPatternsGreedily(this->getOperation(), std::move(patterns),
                                GreedyRewriteConfig().enableFolding(false));
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "regressing", LLVM_VERSION_STRING, [] {
            PassRegistration<PatternPass<ExpandXor>>();
            PassRegistration<PatternPass<ConvertLoad>>();
            PassRegistration<PatternPass<DropCast>>();
          }};
}
