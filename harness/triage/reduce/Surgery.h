#pragma once

#include "mlir/IR/Operation.h"

/// Changes to IR that need no knowledge of an op's class, and that run none of
/// its verifiers, folders or printers.
namespace phifuzz::reducer {

constexpr llvm::StringLiteral segmentSizes = "operandSegmentSizes";

/// The ops below `root`, the last first and each before its regions' ops.
std::vector<mlir::Operation *> opsBackwards(mlir::Operation *root);

/// Also true of an unknown op that stands where a terminator must.
bool isTerminator(mlir::Operation *op);
bool isConstant(mlir::Operation *op);
bool isNamed(mlir::Operation *op, llvm::StringRef name);
/// Whether it is a module, a function or the like, rather than a part of one.
bool isScope(mlir::Operation *op);
/// The nearest such op around `op`.
mlir::Operation *scopeOf(mlir::Operation *op);

/// The blocks that no path from the region's entry leads to.
llvm::SmallVector<mlir::Block *> unreachableBlocks(mlir::Region &region);

/// Values that surely dominate `op`, the nearest first.
llvm::SmallVector<mlir::Value> valuesBefore(mlir::Operation *op);

/// `number` as an attribute of a scalar or static vector or tensor type, or
/// null.
mlir::TypedAttr numberAs(mlir::Type type, int64_t number);

/// The name of the op that makes constants in a function of that dialect.
llvm::StringRef constantOpIn(mlir::Operation *scope);

/// A constant that `user` can use, made if there is none yet. Null if the type
/// has no constants.
mlir::Value constantFor(mlir::Operation *user, mlir::Type type, int64_t number);

/// Some value of `type` that `user` can use, or null.
mlir::Value standInFor(mlir::Operation *user, mlir::Type type);

/// Gives the uses of `value` a stand-in that dominates `position`. False if it
/// has uses and there is none.
bool replaceByStandIn(mlir::Value value, mlir::Operation *position);

/// Inserts a new op before `position`, loading its dialect if need be.
mlir::Operation *createBefore(mlir::Operation *position, llvm::StringRef name,
                              mlir::ValueRange operands, mlir::TypeRange types,
                              mlir::BlockRange successors = {});

/// Gives every dimension of extent `from` the extent `to`, in types, constants
/// and lists of sizes.
void changeExtent(mlir::Operation *module, int64_t from, int64_t to);

/// Erases an operand, and shortens the segment that it was in.
void eraseOperand(mlir::Operation *op, unsigned index);

/// Replaces an op by one without that result, which must be unused.
void eraseResult(mlir::Operation *op, unsigned index);

/// Replaces an op by one whose named properties are absent or at their
/// defaults, if the op can be without them.
void resetProperties(mlir::Operation *op,
                     llvm::ArrayRef<mlir::StringAttr> names);

} // namespace phifuzz::reducer
