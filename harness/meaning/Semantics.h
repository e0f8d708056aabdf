#pragma once

#include "core/Trace.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace phifuzz {

/// The functions that say what a user's ops compute.
class Semantics {
public:
  /// One signature of one op.
  struct Definition {
    llvm::StringRef op;
    mlir::func::FuncOp function;
    mlir::TypeRange operands;
    /// What the function's trailing arguments take.
    llvm::SmallVector<std::pair<llvm::StringRef, mlir::Type>> attributes;
  };

  /// Reads `program`, which is from `file`. A mistake is `badInput`.
  static llvm::Expected<Semantics> parse(llvm::StringRef program,
                                         llvm::StringRef file,
                                         mlir::MLIRContext &context);

  /// As `Meanings::semantics` holds it.
  std::vector<std::string> lines() const;

  /// Replaces each op that has a definition by a call. False if there is none.
  bool applyTo(mlir::Operation *module) const;

  /// Those that take more attributes come first.
  std::vector<Definition> definitions;

private:
  /// The name in `table` of a copy of `symbol`, with all that it refers to.
  mlir::StringAttr copyInto(mlir::Operation *table,
                            mlir::Operation *symbol) const;
  bool replace(mlir::Operation *op) const;

  Ir library;
};

} // namespace phifuzz
