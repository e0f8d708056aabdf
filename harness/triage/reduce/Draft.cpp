#include "harness/triage/reduce/Draft.h"

#include "harness/compile/Ir.h"
#include "harness/triage/reduce/Surgery.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace phifuzz::reducer {

Draft::Draft(Case settings, Pipeline pipeline, Operation *original)
    : settings(std::move(settings)), pipeline(std::move(pipeline)),
      module(clone(original)), order(opsBackwards(module.get())),
      unusedAtStart(
          NameLoc::get(StringAttr::get(original->getContext(), "unused"))) {
  for (Operation *op : order) {
    op->setLoc(op->use_empty() ? unusedAtStart : module->getLoc());
    for (Region &region : op->getRegions())
      unreachableAtStart.insert_range(unreachableBlocks(region));
  }
}

bool Draft::hasDied(Operation *op) const {
  if (op->getNumResults() == 0 || !op->use_empty() ||
      op->getLoc() == unusedAtStart || isTerminator(op))
    return false;
  return op->isRegistered() ? wouldOpBeTriviallyDead(op)
                            : op->getNumRegions() == 0;
}

/// Whether the ops can go if their users go with them, as far as they must.
static bool canDetach(llvm::SetVector<Operation *> &going) {
  auto stays = [&](Operation *user) { return !going.contains(user); };
  // A stand-in may itself be going, and then has new users to see to.
  for (bool changed = true; changed;) {
    changed = false;
    for (Operation *op : llvm::to_vector(going))
      for (Value result : op->getResults()) {
        if (llvm::none_of(result.getUsers(), stays))
          continue;
        changed = true;
        if (replaceByStandIn(result, op))
          continue;
        if (llvm::any_of(result.getUsers(), isTerminator))
          return false;
        going.insert_range(result.getUsers());
      }
  }
  return true;
}

void Draft::erase(Operation *op) {
  llvm::SetVector<Operation *> going;
  going.insert(op);
  if (!canDetach(going))
    return;
  // Taken out first, because one of them may hold another.
  for (Operation *each : going) {
    each->dropAllReferences();
    each->remove();
    each->walk([&](Operation *inner) { discarded.erase(inner); });
  }
  for (Operation *each : going)
    each->destroy();
}

void Draft::eraseOrphanedBlocks() {
  module->walk([&](Region *region) {
    SmallVector<Block *> orphans = unreachableBlocks(*region);
    if (llvm::all_of(orphans, [&](Block *block) {
          return unreachableAtStart.contains(block);
        }))
      return;
    // The older ones go too, as they may use or branch to the new ones.
    for (Block *block : orphans)
      block->dropAllReferences();
    for (Block *block : orphans) {
      block->dropAllDefinedValueUses();
      block->erase();
    }
  });
}

void Draft::sweep() {
  for (Operation *op : opsBackwards(module.get()))
    if (discarded.erase(op))
      erase(op);
  eraseOrphanedBlocks();
  if (keepUnused)
    return;
  for (bool changed = true; changed;) {
    changed = false;
    module->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      if (!hasDied(op))
        return;
      op->erase();
      changed = true;
    });
  }
}

} // namespace phifuzz::reducer
