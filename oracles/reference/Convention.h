#pragma once

// How MLIR passes values to a function once that is in the llvm dialect. A
// memref becomes the fields of its descriptor, or just a pointer.

#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

bool isLoweredFunction(mlir::Operation *function);

/// Relates the registers of some values to those of their lowering.
struct Convention {
  /// Null if `lowered` is no lowering of `values`.
  static std::optional<Convention> match(llvm::ArrayRef<Types> values,
                                         llvm::ArrayRef<machine::Type> lowered);

  /// For each lowered register, the position of the one that it stands for.
  /// Both pointers of a descriptor stand for the base.
  llvm::SmallVector<unsigned> origins;
  /// What an index has become, or 0 if there is none to tell.
  unsigned indexWidth = 0;
};

/// Whether an element of so many lanes lies in memory as it does for LLVM,
/// which packs the bits of a vector and pads it to a power of two.
bool hasLlvmLayout(machine::Type scalar, unsigned lanes);

/// `values` as the registers of `lowered` types.
Regs lowerValues(Decoder &decoder, mlir::ValueRange values,
                 mlir::TypeRange lowered);
/// `values` as the arguments of a lowered function.
Regs lowerArguments(Decoder &decoder, mlir::ValueRange values,
                    mlir::Operation *function);
/// The registers of values of `types`, from those of their lowering.
Regs raiseValues(Decoder &decoder, llvm::ArrayRef<Reg> lowered,
                 mlir::TypeRange types);

} // namespace phifuzz::reference
