#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

/// The offsets at which basic blocks begin in x86-64 code, in order. Fails
/// unless all of it decodes, since data among the code must get no breakpoint.
/// Given the offsets and sizes of some `functions`, it keeps to those of them
/// that decode.
llvm::Expected<std::vector<uint32_t>>
findBlocks(llvm::ArrayRef<uint8_t> code,
           llvm::ArrayRef<std::pair<uint64_t, uint64_t>> functions = {});

} // namespace phifuzz
