#pragma once

#include "core/Case.h"
#include "core/Trace.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

#include <functional>

namespace phifuzz::reducer {

/// A private copy of a case, which edits turn into a candidate. Ops are only
/// marked until `sweep`, so that the edits of one chunk cannot trip over each
/// other.
class Draft {
public:
  Draft(Case settings, Pipeline pipeline, mlir::Operation *original);

  /// Every op below the top module, the last first and each before its regions'
  /// ops. An edit then disturbs only what comes later in this order.
  llvm::ArrayRef<mlir::Operation *> ops() const { return order; }

  /// Marks an op for deletion. What still uses it gets a stand-in or goes too.
  void discard(mlir::Operation *op) { discarded.insert(op); }

  /// Deletes the marked ops, and the ops and blocks that the edits made dead.
  /// What was dead from the start stays, since it may be what trips a pass.
  void sweep();

  /// All of the case but its program and pipeline.
  Case settings;
  Pipeline pipeline;
  Ir module;
  /// Makes `sweep` leave ops alone that lost their last use.
  bool keepUnused = false;

private:
  void eraseOrphanedBlocks();
  void erase(mlir::Operation *op);
  bool hasDied(mlir::Operation *op) const;

  std::vector<mlir::Operation *> order;
  llvm::DenseSet<mlir::Operation *> discarded;
  /// The location of ops that were unused at the start. Unlike an address, it
  /// passes to an op's replacement and to no other.
  mlir::Location unusedAtStart;
  llvm::DenseSet<mlir::Block *> unreachableAtStart;
};

/// The changes that one step could make to a draft.
using Edits = std::vector<std::function<void()>>;

} // namespace phifuzz::reducer
