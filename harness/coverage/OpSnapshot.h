#pragma once

#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// An op, what is nested in it and what it touches, to tell later whether a
/// pattern has changed or erased it.
///
/// `mlir::OperationFingerPrint` takes a SHA-1, which is too slow for each
/// attempt of each pattern, and needs an op that is known to be alive.
class OpSnapshot {
public:
  /// `root` is `op` or an ancestor, and outlives the snapshot.
  OpSnapshot(mlir::Operation *op, mlir::Operation *root);

  /// The op may have been freed, as may anything else below the root.
  bool isOutdated() const;

private:
  /// The op and its ancestors, up to the root.
  llvm::SmallVector<mlir::Operation *, 8> lineage;
  uint64_t digest;
};

} // namespace phifuzz
