#pragma once

#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

/// What a `Decoder` has seen so far.
struct Decoder::Tables {
  /// Owns the lists below, so that they stay put while the maps grow.
  llvm::BumpPtrAllocator storage;
  llvm::DenseMap<mlir::Value, llvm::ArrayRef<Reg>> values;
  llvm::DenseMap<mlir::Type, llvm::ArrayRef<machine::Type>> layouts;
  llvm::DenseMap<mlir::Operation *, machine::FunctionId> functions;
  llvm::DenseMap<mlir::Operation *, machine::GlobalId> globals;
  /// Functions that are called and not yet decoded.
  llvm::SmallVector<mlir::Operation *> pending;
};

} // namespace phifuzz::reference
