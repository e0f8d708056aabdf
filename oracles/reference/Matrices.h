#pragma once

// Matrices that a subgroup holds together, in a layout that no program sees. On
// the machine each lane has all elements, in row-major order. Only the first
// lane multiplies and stores them.

#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

struct MatrixInMemory {
  Reg start;
  /// The elements from one row to the next, or from one column if `byColumns`.
  Reg stride;
  bool byColumns;
  int64_t rows, columns;
};

Regs loadMatrix(Decoder &decoder, const MatrixInMemory &from,
                machine::Type element);
void storeMatrix(Decoder &decoder, mlir::Operation *op,
                 const MatrixInMemory &to, llvm::ArrayRef<Reg> elements);

/// `sum + a * b` in the type of `sum`, as one step of a sum in any order.
Reg accumulate(Builder &builder, Reg sum, Reg a, Reg b);
/// A factor in the type of the sum.
Reg widen(Builder &builder, Reg factor, machine::Type to, bool isSigned);

/// Defines `op` as the product of its first two operands plus its third.
void multiplyMatrices(Decoder &decoder, mlir::Operation *op, size_t depth,
                      bool isLeftSigned, bool isRightSigned);

} // namespace phifuzz::reference
