#pragma once

// What the rules of several core dialects have in common.

#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

/// The op behind the name of a reduction or an atomic update in the arith, gpu
/// or vector dialect: "add", "addf", "maxsi", "maxs", "assign".
Op combinerFor(llvm::StringRef kind, machine::Type type);

/// Memory for a memref type. In workgroup space it is one piece for all of a
/// workgroup's invocations, and its shape must be static.
MemRef allocateFor(Decoder &decoder, mlir::MemRefType type,
                   mlir::ValueRange dynamicSizes, machine::Space space);

/// Defines `result` as `actual`, or as poison if its type states a false shape
/// or layout.
void defineAsCast(Decoder &decoder, mlir::Value result, const MemRef &actual);

/// The registers of an unranked value are those of a view of so many
/// dimensions, and then its rank.
constexpr unsigned maxRank = 6;

bool isUnranked(mlir::Type type);

/// An unranked memref or tensor gets leading dimensions of one element.
MemRef viewOfAnyRank(Decoder &decoder, mlir::Value value);

/// The events of a call of `function`, which has no body and may be null: the
/// call with its scalars and shapes, and then each element that it can read.
Regs callExternal(Decoder &decoder, mlir::Operation *function,
                  llvm::StringRef name, mlir::ValueRange arguments,
                  mlir::TypeRange results);

/// The event of a `gpu.printf`.
void printFormatted(Decoder &decoder, llvm::StringRef format,
                    llvm::ArrayRef<Reg> arguments);

/// The mask of the `vector.mask` around `op`, if there is one.
mlir::Value maskAround(mlir::Operation *op);

/// A global that holds just these values.
machine::Global globalWith(llvm::ArrayRef<machine::Value> values,
                           machine::Type type);

/// The registers of a kernel's workgroup attributions, then its private ones.
Regs allocateAttributions(Decoder &decoder, mlir::ValueRange workgroup,
                          mlir::ValueRange own);

/// Runs `body` for each lane of a vector shape, with the lane's position.
void forEachLane(llvm::ArrayRef<int64_t> shape,
                 llvm::function_ref<void(llvm::ArrayRef<int64_t>)> body);

} // namespace phifuzz::reference
