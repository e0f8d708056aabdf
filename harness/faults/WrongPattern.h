#pragma once

#include "mlir/IR/PatternMatch.h"

namespace phifuzz::faults {

/// A rewrite that MLIR's drivers run and announce as they do any pattern.
struct WrongPattern {
  /// That of the pattern of MLIR in which it plays a regression.
  llvm::StringRef debugName;
  llvm::StringRef root;
  /// Says whether it changed the op.
  bool (*rewrite)(mlir::Operation *op, mlir::PatternRewriter &rewriter);
};

/// Adds it so that it is tried before MLIR's own patterns. It must not match
/// what it makes.
void addPattern(const WrongPattern &pattern, mlir::RewritePatternSet &set);

/// Applies it in the greedy driver, at most once to each op under `scope`.
void applyPattern(const WrongPattern &pattern, mlir::Operation *scope);

/// As a hook of a `Fault`.
template <const WrongPattern &Pattern>
void applying(mlir::Operation *scope) {
  applyPattern(Pattern, scope);
}

/// A new op with the location and the result types of `op`.
mlir::Operation *createLike(mlir::Operation *op, llvm::StringRef name,
                            mlir::ValueRange operands,
                            mlir::OpBuilder &builder);

/// Does the work of `op` on the low 32 bits of its operands, and extends the
/// sign of a wide result. False unless the operands are i64.
bool narrowToI32(mlir::Operation *op, mlir::PatternRewriter &rewriter);

} // namespace phifuzz::faults
