#pragma once

// What the decoders of affine, linalg, tensor and bufferization share.

#include "oracles/reference/Decoder.h"

#include "mlir/IR/AffineMap.h"

namespace phifuzz::reference {

/// The results of `map` for its dimensions, then its symbols. Affine arithmetic
/// is that of unbounded integers, which passes reorder freely. So a run in
/// which it overflows decides nothing, and nor does a divisor below 1.
Regs evaluate(Decoder &decoder, mlir::AffineMap map,
              llvm::ArrayRef<Reg> operands);

/// Adds a rule that runs only if every tensor and memref of its op is ranked,
/// and every tensor dense.
void addShapedRule(Rules &rules, llvm::StringRef name, Rules::Rule rule);

/// The shape of the op's first result, with its dynamic extents from `dynamic`.
Regs resultSizes(Decoder &decoder, mlir::Operation *op,
                 mlir::ValueRange dynamic);

/// Defines the op's first result as fresh, uninitialised memory.
MemRef defineFresh(Decoder &decoder, mlir::Operation *op,
                   llvm::ArrayRef<Reg> sizes);

/// Undefined behaviour unless two extents are equal.
void requireSameExtent(Decoder &decoder, Reg a, Reg b);

/// Defines the op's result as its operands, joined along `dim`.
void concatenate(Decoder &decoder, mlir::Operation *op, size_t dim);

/// The part of `whole` that starts at `offsets`. Nothing checks that it fits.
MemRef window(Builder &builder, MemRef whole, llvm::ArrayRef<Reg> offsets,
              llvm::ArrayRef<Reg> sizes);

/// An attribute of the op that lists numbers; empty if it is absent.
llvm::ArrayRef<int64_t> numbersOf(mlir::Operation *op, llvm::StringRef name);

} // namespace phifuzz::reference
