#pragma once

#include "core/Finding.h"
#include "core/Pipeline.h"
#include "oracles/refinement/Baseline.h"

namespace phifuzz {

class Toolchain;

/// The `typeClass` of a wrong result that many patterns share, because they
/// forget one thing about emulated integers. Its `cause` is the pattern that
/// stands for them all.
constexpr llvm::StringRef sharedEmulationFault = "emulated integer";

/// Corrects the blame for a wrong conversion to SPIR-V, by converting `before`
/// again for a target that has i8 and i16. Types alone do not tell whether
/// emulation is at fault: stray upper bits may show far from the op that read
/// them, and a pattern that is wrong for all types is wrong for narrow ones.
/// `passes` are several where the programs between them cannot be run.
void blameEmulation(Toolchain &toolchain, mlir::Operation *before,
                    llvm::ArrayRef<PassStep> passes,
                    const BaselineOptions &options, Finding &finding);

} // namespace phifuzz
