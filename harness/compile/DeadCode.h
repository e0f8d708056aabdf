#pragma once

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz {

/// Whether constant propagation rules out a block or an edge within `root`.
bool holdsDeadCode(mlir::Operation *root);

} // namespace phifuzz
