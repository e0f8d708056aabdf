#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace mlir {
class Operation;
class Value;
} // namespace mlir

// The small edits that faults are made of. Each keeps the location of the op
// that it replaces, as a pattern would.
namespace phifuzz::faults {

/// The ops of that name, in a list that stays valid while they are replaced.
std::vector<mlir::Operation *> opsNamed(mlir::Operation *module,
                                        llvm::StringRef name);

/// Those whose operands and results are all i32, f32, booleans or pointers. On
/// other types a fault would hide among real bugs.
std::vector<mlir::Operation *> plainOps(mlir::Operation *module,
                                        llvm::StringRef name);

/// Replaces `op` by an op of another name, with the same result types.
void replace(mlir::Operation *op, llvm::StringRef name,
             llvm::ArrayRef<mlir::Value> operands);

/// Gives every plain op that is called `from` the name `to`.
void rename(mlir::Operation *module, llvm::StringRef from, llvm::StringRef to);

/// The same for ops of any type.
void renameAll(mlir::Operation *module, llvm::StringRef from,
               llvm::StringRef to);

/// Makes the calls of a library's function call another of the same type.
void renameFunction(mlir::Operation *module, llvm::StringRef from,
                    llvm::StringRef to);

/// Marks ops, or all of a name. What they are converted to inherits the mark,
/// which is in the location.
void mark(llvm::ArrayRef<mlir::Operation *> ops);
void markAll(mlir::Operation *module, llvm::StringRef name);

/// Renames what marked ops have been converted to, and takes the marks off.
void renameMarked(mlir::Operation *module, llvm::StringRef from,
                  llvm::StringRef to);

void swapOperands(mlir::Operation *op, unsigned first, unsigned second);

std::optional<int64_t> constantOf(mlir::Value value);

} // namespace phifuzz::faults
