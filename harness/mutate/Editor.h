#pragma once

#include "generators/Choices.h"
#include "harness/mutate/Guard.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Operation.h"

namespace phifuzz::mutate {

/// The ops that a mutation may change or borrow, in the order of the text: all
/// but modules, functions and other declarations.
std::vector<mlir::Operation *> sitesIn(mlir::Operation *module);

/// The values that an op and its regions use and do not define.
llvm::SmallVector<mlir::Value> inputsOf(mlir::Operation *op);

/// Whether `op` can stand where `position` does. A barrier means nothing on the
/// host, and arith nothing in a SPIR-V function.
bool belongsAt(mlir::Operation *op, mlir::Operation *position);

/// What mutations share, for one attempt on a private copy of a program. An
/// attempt that fails may leave that copy in any state.
class Editor {
public:
  using Filter = llvm::function_ref<bool(mlir::Operation *)>;

  Editor(mlir::Operation *module, const Guard &guard,
         llvm::ArrayRef<mlir::Operation *> stock, Choices &choices);

  /// An op of the program that may be changed, or null.
  mlir::Operation *pickSite(Filter filter) { return pickFrom(sites, filter); }
  /// An op of the seed or its donors, or null. It must stay as it is.
  mlir::Operation *pickStock(Filter filter) { return pickFrom(stock, filter); }

  /// A value that dominates `position`, or null.
  mlir::Value pickValue(mlir::Operation *position, mlir::Type type,
                        mlir::Value except = nullptr);
  /// A new constant before `position`, or null. Its number is drawn if absent.
  mlir::Value makeConstant(mlir::Operation *position, mlir::Type type,
                           std::optional<int64_t> number = std::nullopt);
  /// One or else the other.
  mlir::Value findValue(mlir::Operation *position, mlir::Type type);

  /// Copies an op of the stock to before `position`. Each input that `mapping`
  /// lacks is bound to a value there, or brought along to a depth of `depth`.
  /// Null if that cannot be done.
  mlir::Operation *bring(mlir::Operation *op, mlir::Operation *position,
                         mlir::IRMapping &mapping, unsigned depth);
  mlir::Value bring(mlir::Value value, mlir::Operation *position,
                    mlir::IRMapping &mapping, unsigned depth);

  /// The operands, from `first` to the end of its block, that could be given
  /// another value of one of these types.
  llvm::SmallVector<mlir::OpOperand *> usesFrom(mlir::Operation *first,
                                                mlir::TypeRange types) const;
  /// Has a later op use a result of the new `op`, so that it matters. False if
  /// it has results and none can be used.
  bool putToUse(mlir::Operation *op);

  /// Notes for steering that an op was made or changed.
  void touch(mlir::Operation *op);

  Choices &choices;
  const std::vector<mlir::Operation *> sites;
  std::set<std::string> touched;

private:
  mlir::Operation *pickFrom(llvm::ArrayRef<mlir::Operation *> ops,
                            Filter filter);

  const Guard &guard;
  llvm::ArrayRef<mlir::Operation *> stock;
};

} // namespace phifuzz::mutate
