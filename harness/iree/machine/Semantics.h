#pragma once

// What the ops that frame IREE's dispatches mean. The linked MLIR does not know
// their dialects, so they are read by their names and properties.

#include "harness/iree/machine/Shaders.h"
#include "oracles/reference/Shared.h"

namespace phifuzz::iree {

using reference::Decoder;
using reference::MemRef;
using reference::Op;
using reference::Reg;
using reference::Regs;
using reference::Rules;

/// A buffer view is a pointer and so many extents.
constexpr unsigned maxViewRank = 8;

/// What the host gives a dispatch.
struct Arguments {
  Regs workload;
  /// For each binding.
  Regs pointers, lengths;
  Regs constants;
};

/// What the rules share while they decode one stage.
struct Semantics {
  Semantics(mlir::Operation *stage, Shaders &shaders);

  mlir::Operation *stage;
  Shaders &shaders;
  Rules rules;
  /// As in `Reading`.
  bool changesInPlace = false;

  /// Of the dispatch that is being decoded.
  const Arguments *arguments = nullptr;
  mlir::Operation *kernel = nullptr;
  /// The loop over its workgroups, if each trip is run by one of the launch.
  mlir::Operation *gridLoop = nullptr;
  uint64_t sharedBytes = 0;
  /// Of the kernels that run in the host's machine, if any asks.
  unsigned subgroupSize = 0;
};

// The tables, one to a file.
void addHostRules(Semantics &semantics);
void addFlowRules(Semantics &semantics);
void addStreamRules(Semantics &semantics);
void addAsyncRules(Semantics &semantics);
void addKernelRules(Semantics &semantics);

/// Stores the initial values of the globals, and calls the initializers.
void initialize(Decoder &d, Semantics &semantics);

/// An executable's export, and the function behind it.
struct Export {
  /// Of the first of the op's `entry_points`. Null if that is not there.
  Export(mlir::Operation *dispatch, mlir::Operation *stage);

  mlir::Operation *op = nullptr;
  mlir::Operation *function = nullptr;
};

/// Runs the function in each invocation of the export's grid. One that has
/// parameters gets the pointers and the constants in their orders.
void launch(Decoder &d, Semantics &semantics, const Export &target,
            const Arguments &arguments);

/// How many trips each dimension of an `scf.forall` has.
Regs tripsOf(Decoder &d, mlir::Operation *forall);

bool isNamed(mlir::Operation *op, llvm::StringRef name);
/// The op directly inside `parent` that has that symbol, or null.
mlir::Operation *childCalled(mlir::Operation *parent, llvm::StringRef symbol);
/// One group of an op's operands.
mlir::ValueRange segment(mlir::Operation *op, unsigned number);
int64_t numberAt(mlir::Operation *op, llvm::StringRef name);
/// The numbers after `key =` in the text of an attribute of IREE's.
llvm::SmallVector<int64_t> numbersIn(mlir::Attribute attribute,
                                     llvm::StringRef key);
/// The tensor type in a `dispatch.tensor`, or else null.
mlir::RankedTensorType boundTensorOf(mlir::Type type);
/// A value of `type` with those dynamic extents, in rows from `base` on.
MemRef rowsAt(Decoder &d, Reg base, mlir::Type type, mlir::ValueRange extents);
/// The part of `whole` with these sizes. An access of it is undefined if it
/// reaches outside.
MemRef partOf(Decoder &d, MemRef whole, llvm::ArrayRef<Reg> offsets,
              llvm::ArrayRef<Reg> sizes, llvm::ArrayRef<Reg> steps = {});
Regs viewOf(Decoder &d, const MemRef &rows);
Reg advance(Decoder &d, Reg pointer, Reg bytes);
inline Reg operandOf(Decoder &d, mlir::Operation *op, unsigned number) {
  return d.reg(op->getOperand(number));
}
/// One operand is a buffer, and another an offset in it.
inline Reg placeOf(Decoder &d, mlir::Operation *op, unsigned buffer,
                   unsigned offset) {
  return advance(d, operandOf(d, op, buffer), operandOf(d, op, offset));
}

// Buffers are whole words long, as the runtime's are.
Reg allocateBuffer(Decoder &d, Reg bytes);
Reg constantBuffer(Decoder &d, mlir::Attribute contents);
void fillBuffer(Decoder &d, Reg start, Reg bytes, Reg value);

} // namespace phifuzz::iree
