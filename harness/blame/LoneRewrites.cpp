#include "harness/blame/LoneRewrites.h"

#include "harness/compile/Ir.h"
#include "harness/compile/Names.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// What an op and its counterpart in a later form of the program share.
using Label = std::pair<unsigned, OperationName>;

Label labelOf(Operation *op) { return {positionOf(op).first, op->getName()}; }

/// Does up to `limit` folds in `module`, but none of an op in `kept`.
std::vector<Label> foldUpTo(size_t limit, Operation *module,
                            const DenseSet<Label> &kept) {
  std::vector<Label> folded;
  module->walk([&](Operation *op) {
    Label label = labelOf(op);
    if (folded.size() == limit || op->getNumRegions() > 0 || op->use_empty() ||
        op->hasTrait<OpTrait::ConstantLike>() || kept.contains(label))
      return;
    SmallVector<Value> results;
    if (failed(OpBuilder(op).tryFold(op, results)))
      return;
    folded.push_back(label);
    if (results.empty() ||
        llvm::any_of(results, [&](Value v) { return v.getDefiningOp() == op; }))
      return;
    op->replaceAllUsesWith(results);
    op->erase();
  });
  return folded;
}

std::unique_ptr<RewritePattern> canonicalizationOf(Operation *op,
                                                   StringRef name) {
  RewritePatternSet patterns(op->getContext());
  op->getName().getCanonicalizationPatterns(patterns, op->getContext());
  for (std::unique_ptr<RewritePattern> &pattern : patterns.getNativePatterns())
    if (shortName(pattern->getDebugName()) == shortName(name))
      return std::move(pattern);
  return nullptr;
}

} // namespace

std::optional<Rewrite> findBadFold(Operation *before, Operation *after,
                                   Judge isBad) {
  DenseSet<Label> kept;
  after->walk([&](Operation *op) { kept.insert(labelOf(op)); });
  Ir all = clone(before);
  std::vector<Label> folds = foldUpTo(SIZE_MAX, all.get(), kept);
  if (folds.empty() || !isBad(all.get()))
    return std::nullopt;
  auto isGoodWith = [&](size_t last) {
    Ir some = clone(before);
    foldUpTo(last + 1, some.get(), kept);
    return !isBad(some.get());
  };
  auto earlier = llvm::to_vector(llvm::seq(folds.size() - 1));
  auto [line, name] =
      folds[llvm::partition_point(earlier, isGoodWith) - earlier.begin()];
  return Rewrite{"fold", name.getStringRef().str(), line, nullptr};
}

bool canonicalizes(StringRef pattern, Operation *op) {
  return canonicalizationOf(op, pattern) != nullptr;
}

bool isBadCanonicalization(Operation *before, const Rewrite &attempt,
                           Judge isBad) {
  Ir copy = clone(before);
  Operation *target = nullptr;
  copy->walk([&](Operation *op) {
    if (positionOf(op).first == attempt.line &&
        op->getName().getStringRef() == attempt.op)
      target = op;
  });
  auto pattern = target ? canonicalizationOf(target, attempt.pattern) : nullptr;
  if (!pattern || pattern->getRootKind() != target->getName())
    return false;
  PatternRewriter rewriter(target->getContext());
  rewriter.setInsertionPoint(target);
  return succeeded(pattern->matchAndRewrite(target, rewriter)) &&
         isBad(copy.get());
}

} // namespace phifuzz
