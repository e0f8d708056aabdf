#include "harness/compile/RewriteLog.h"

#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Names.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace phifuzz {

size_t fingerprint(Operation *root) {
  uint64_t hash = 0;
  auto mix = [&hash](const void *part) {
    hash = (std::rotl(hash, 23) ^ reinterpret_cast<uintptr_t>(part)) *
           0x9e3779b97f4a7c15;
  };
  root->walk([&](Operation *op) {
    mix(op);
    mix(op->getBlock());
    mix(op->getName().getAsOpaquePointer());
    mix(op->getRawDictionaryAttrs().getAsOpaquePointer());
    hash += op->hashProperties();
    for (Value operand : op->getOperands())
      mix(operand.getAsOpaquePointer());
    for (Type type : op->getResultTypes())
      mix(type.getAsOpaquePointer());
    for (Block *successor : op->getSuccessors())
      mix(successor);
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        mix(&block);
        for (Type type : block.getArgumentTypes())
          mix(type.getAsOpaquePointer());
      }
  });
  return hash;
}

namespace {

/// Snapshots cost the program's size for each attempt, so large programs go
/// without.
constexpr unsigned maxOpsForSnapshots = 3000;
constexpr unsigned maxSnapshots = 1000;
/// A pass may grow its program. These bound the memory and the time, which
/// would else be taken for the pass's own.
constexpr int64_t opsToCopy = 200'000, opsToWalk = 5'000'000;

/// The number of blocks and their arguments outside entry blocks: what region
/// simplification changes, and folding does not.
size_t blockShape(Operation *root) {
  // Merging two blocks adds arguments, which must not make up for the block.
  constexpr size_t blockWeight = size_t{1} << 32;
  size_t shape = 0;
  root->walk([&](Block *block) {
    if (!block->isEntryBlock())
      shape += blockWeight + block->getNumArguments();
  });
  return shape;
}

/// MLIR announces each attempt of a pattern and each iteration of the greedy
/// driver, but not success and not folds. So changes are found by comparing.
class Observer {
public:
  explicit Observer(Operation *module)
      : module(module), seen(fingerprint(module)), shape(blockShape(module)),
        ops(countOps(module)),
        snapshotsLeft(ops <= maxOpsForSnapshots ? maxSnapshots : 0) {}

  void observe(function_ref<void()> transform, const tracing::Action &action) {
    if (inPattern)
      return transform();
    if (action.getTag() == "apply-pattern")
      return observePattern(transform, action);
    if (action.getTag() != "GreedyPatternRewriteIteration")
      return transform();
    noteOtherChange();
    llvm::SaveAndRestore greedy(inGreedyDriver, true);
    transform();
    noteOtherChange();
  }

  std::vector<Rewrite> rewrites;

private:
  void observePattern(function_ref<void()> transform,
                      const tracing::Action &action) {
    if (inGreedyDriver)
      noteOtherChange();
    SmallString<256> name;
    auto *op = cast<Operation *>(action.getContextIRUnits().front());
    Rewrite rewrite{patternOf(action, name).str(),
                    op->getName().getStringRef().str(), positionOf(op).first,
                    nullptr};
    {
      llvm::SaveAndRestore nested(inPattern, true);
      transform();
    }
    if (inGreedyDriver)
      rewrite.after = snapshotIfChanged();
    if (rewrite.after || !inGreedyDriver)
      rewrites.push_back(std::move(rewrite));
  }

  void noteOtherChange() {
    size_t oldShape = shape;
    Ir after = snapshotIfChanged();
    if (!after)
      return;
    const char *name = shape == oldShape ? "fold" : "region simplification";
    rewrites.push_back({.pattern = inGreedyDriver ? name : "", .after = after});
  }

  Ir snapshotIfChanged() {
    if (snapshotsLeft == 0 || copied > opsToCopy || walked > opsToWalk)
      return nullptr;
    walked += ops;
    size_t now = fingerprint(module);
    if (std::exchange(seen, now) == now)
      return nullptr;
    --snapshotsLeft;
    copied += ops = countOps(module);
    shape = blockShape(module);
    return clone(module);
  }

  Operation *module;
  size_t seen;
  size_t shape;
  int64_t ops;
  int64_t copied = 0, walked = 0;
  unsigned snapshotsLeft;
  bool inGreedyDriver = false;
  bool inPattern = false;
};

} // namespace

std::vector<Rewrite> logRewrites(Operation *module, function_ref<void()> run) {
  Observer observer(module);
  MLIRContext *context = module->getContext();
  context->registerActionHandler(
      [&](function_ref<void()> transform, const tracing::Action &action) {
        if (!isVetoed(action))
          observer.observe(transform, action);
      });
  run();
  trackPatterns(*context);
  return std::move(observer.rewrites);
}

} // namespace phifuzz
