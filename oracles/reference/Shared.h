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
