#pragma once

#include "harness/faults/WrongPattern.h"

namespace phifuzz::faults {

/// What one build of `mlir-opt` gets wrong.
struct Regression {
  llvm::StringRef name;
  /// These change the op that `pass` runs on, just before and just after it.
  llvm::StringRef pass;
  void (*before)(mlir::Operation *scope) = nullptr;
  void (*after)(mlir::Operation *scope) = nullptr;
  /// Joins the patterns of the canonicalizer.
  const WrongPattern *canonicalization = nullptr;
};

llvm::ArrayRef<Regression> wrongResultsOfTool();
llvm::ArrayRef<Regression> crashesOfTool();

} // namespace phifuzz::faults
