#pragma once

#include "oracles/invariants/Invariant.h"

namespace phifuzz {

/// The first thing that a binary records of `original`, other than what it
/// computes, and that the deserialized `copy` lacks: a control, a decoration,
/// an entry point, a layout. Blocks, constants and names of values may all
/// differ.
std::optional<Violation> findLostSpirvFact(mlir::Operation *original,
                                           mlir::Operation *copy);

} // namespace phifuzz
