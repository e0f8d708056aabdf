#include "harness/faults/WrongPattern.h"

#include "harness/faults/Edits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace phifuzz::faults {
namespace {

class Adapter : public RewritePattern {
public:
  /// With `pending`, it tries only those ops, and each of them once.
  Adapter(MLIRContext *context, const WrongPattern &pattern,
          DenseSet<Operation *> *pending)
      : RewritePattern(pattern.root, /*benefit=*/100, context),
        pattern(pattern), pending(pending) {
    setDebugName(pattern.debugName);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return success((!pending || pending->erase(op)) &&
                   pattern.rewrite(op, rewriter));
  }

private:
  WrongPattern pattern;
  DenseSet<Operation *> *pending;
};

} // namespace

void addPattern(const WrongPattern &pattern, RewritePatternSet &set) {
  set.add<Adapter>(set.getContext(), pattern, nullptr);
}

void applyPattern(const WrongPattern &pattern, Operation *scope) {
  DenseSet<Operation *> pending(llvm::from_range,
                                opsNamed(scope, pattern.root));
  if (pending.empty())
    return;
  RewritePatternSet set(scope->getContext());
  set.add<Adapter>(set.getContext(), pattern, &pending);
  (void)applyPatternsGreedily(
      scope, std::move(set),
      GreedyRewriteConfig()
          .enableFolding(false)
          .enableConstantCSE(false)
          .setUseTopDownTraversal()
          .setMaxIterations(1)
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled));
}

Operation *createLike(Operation *op, StringRef name, ValueRange operands,
                      OpBuilder &builder) {
  return builder.create(op->getLoc(), builder.getStringAttr(name), operands,
                        op->getResultTypes());
}

bool narrowToI32(Operation *op, PatternRewriter &rewriter) {
  Type wide = op->getOperand(0).getType(), narrow = rewriter.getI32Type();
  if (!wide.isInteger(64))
    return false;
  SmallVector<Value> operands;
  for (Value operand : op->getOperands())
    operands.push_back(
        arith::TruncIOp::create(rewriter, op->getLoc(), narrow, operand));
  Operation *copy = rewriter.clone(*op);
  copy->setOperands(operands);
  Value result = copy->getResult(0);
  if (result.getType() == wide) {
    result.setType(narrow);
    result = arith::ExtSIOp::create(rewriter, op->getLoc(), wide, result);
  }
  rewriter.replaceOp(op, result);
  return true;
}

} // namespace phifuzz::faults
