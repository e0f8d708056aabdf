#pragma once

#include "core/Trace.h"

namespace phifuzz {

/// A bug planted in the compile step, to prove that the fuzzer finds its kind.
/// To everything else it looks like a part of the pass.
struct Fault {
  llvm::StringRef name;
  llvm::StringRef description;
  /// The pass that it corrupts, or `serialize`.
  llvm::StringRef pass;
  /// A generator whose programs reach it.
  llvm::StringRef generator;
  /// These change the top module just before, and just after, that pass.
  void (*before)(mlir::Operation *module) = nullptr;
  void (*after)(mlir::Operation *module) = nullptr;
  /// Changes the words that the serializer made of a `spirv.module`.
  void (*serialized)(mlir::Operation *spirvModule,
                     std::vector<uint32_t> &words) = nullptr;
  /// If given, the pass is corrupt only where its script runs just this.
  llvm::StringRef transform = {};
};

llvm::ArrayRef<Fault> allFaults();

/// Null if there is none of that name.
const Fault *findFault(llvm::StringRef name);

} // namespace phifuzz
