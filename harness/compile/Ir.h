#pragma once

#include "core/Trace.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace phifuzz {

/// A single-threaded context that knows every upstream dialect and extension.
/// The first call also registers every upstream pass.
std::unique_ptr<mlir::MLIRContext> createContext();

/// Takes ownership of a detached op.
Ir adopt(mlir::Operation *op);
Ir clone(mlir::Operation *op);

/// Keeps the first error that MLIR reports while it lives, and shows nothing.
class FirstError {
public:
  explicit FirstError(mlir::MLIRContext &context);
  ~FirstError();
  FirstError(const FirstError &) = delete;
  FirstError &operator=(const FirstError &) = delete;

  /// That error, as the failure of `pass`.
  Failure asFailure(Failure::Type type, llvm::StringRef pass) const;

  std::string message;
  unsigned line = 0;
  unsigned column = 0;

private:
  mlir::MLIRContext &context;
  uint64_t handler;
};

/// Parses text or bytecode into a module, without verifying it. Null on an
/// error, which goes to the context's diagnostics.
Ir parseUnverified(llvm::StringRef program, mlir::MLIRContext &context);

/// The custom form. The op must verify.
std::string printCustom(mlir::Operation *op);

/// The generic form. It runs no verifier and no printer of any op, so it is
/// safe on a program that makes those crash.
std::string printGeneric(mlir::Operation *op);

/// The generic form with each op's location, for a program that is to be read
/// again and keep its positions.
std::string printWithLocations(mlir::Operation *op);

/// A new `builtin.module` that owns `op`.
Ir wrapInModule(mlir::Operation *op);

/// Whether the module has an op that `step` would run on.
bool hasAnchorFor(mlir::Operation *module, const PassStep &step);

/// The line and column of an op's location, or zeros.
std::pair<unsigned, unsigned> positionOf(mlir::Operation *op);

/// The number of ops in function bodies.
unsigned countOps(mlir::Operation *module);

} // namespace phifuzz
