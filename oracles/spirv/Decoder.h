#pragma once

#include "oracles/machine/Kernel.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz::spirv {

/// Turns a compute entry point of a binary into code for the machine. The
/// binary need not be valid: the error says how it is malformed, or what the
/// reference lacks, in words that many cases share. An origin is the position
/// of an instruction among all of the binary's.
llvm::Expected<machine::Kernel>
decodeKernel(llvm::ArrayRef<uint32_t> words, llvm::StringRef entry,
             const machine::Specializations &specializations);

} // namespace phifuzz::spirv
