#pragma once

// An unranked memref is lowered to its rank, and a pointer to the descriptor of
// that rank.

#include "oracles/reference/Decoder.h"

namespace phifuzz::reference {

/// The registers of values of `types`, which may be unranked, from those of
/// their lowering.
Regs raiseAny(Decoder &decoder, llvm::ArrayRef<Reg> lowered,
              mlir::TypeRange types);

} // namespace phifuzz::reference
