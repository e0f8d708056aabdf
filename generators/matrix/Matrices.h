#pragma once

#include "generators/Generator.h"

/// Kernels for one subgroup that multiply matrices.
namespace phifuzz::gen::matrix {

/// What a target's matrix unit can do.
struct Unit {
  struct Elements {
    /// A factor of `si8` or `ui8` lies in memory as `i8`.
    llvm::StringRef factor, sum;
  };
  /// Each as M, N and K.
  std::vector<std::array<int64_t, 3>> shapes;
  std::vector<Elements> elements;
  /// The kinds of `gpu.subgroup_mma_elementwise` that it has.
  std::vector<llvm::StringRef> kinds;
  /// Whether a lane can get at its own elements.
  bool hasThreadLocals = false;

  /// More attributes of the top module, each after a comma; the list of targets
  /// of the `gpu.module`; and the attribute that gives the kernel its size.
  std::string moduleAttributes, targets, size;
  /// What follows the element in the type of a factor's buffer.
  llvm::StringRef factorSpace = {};
};

/// A program of `gpu.subgroup_mma` ops.
Case writeMatrixOps(Choices &choices, const Unit &unit);
/// One of vector ops that every lane runs alike, for `convert-vector-to-gpu`.
Case writeContraction(Choices &choices, const Unit &unit);

} // namespace phifuzz::gen::matrix
