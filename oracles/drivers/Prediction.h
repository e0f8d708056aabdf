#pragma once

#include "oracles/machine/Kernel.h"
#include "runner/bundle/Bundle.h"

#include "llvm/ADT/ArrayRef.h"

namespace phifuzz {

/// What a buffer of `type` may hold where the machine has `values`. An integer
/// that is wider than `type` counts with its low bits.
bundle::Allowed allowedFor(llvm::ArrayRef<machine::Value> values,
                           machine::Type type);

/// Without an execution mode that MLIR never asks for, Vulkan lets even a
/// store, a select or a phi lose the sign of a zero, a NaN or an infinity. So
/// this leaves those open in what a kernel has left in a buffer of `type`.
void openSpecialFloats(llvm::MutableArrayRef<machine::Value> values,
                       machine::Type type);

/// The type as which the machine reads the buffer at `place`.
machine::Type elementTypeAt(const machine::Kernel &kernel, job::Binding place);

/// What any Vulkan device may make of a job, whose binary `kernel` is: one
/// launch for all the subgroup sizes that fill its workgroups and allow the
/// same. Each has the input sets on which the machine finishes, at least one.
std::vector<bundle::Launch> predict(const job::Job &job,
                                    const machine::Kernel &kernel);

} // namespace phifuzz
