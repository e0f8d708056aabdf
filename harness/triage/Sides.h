#pragma once

#include "harness/compile/Toolchain.h"

namespace phifuzz {

/// The names of the passes that the linked MLIR runs for a tool that lacks
/// them, and then `serialize` if it `serializes` for that tool too.
std::vector<std::string> borrowedSteps(const Toolchain &toolchain,
                                       llvm::StringRef pipeline,
                                       bool serializes);

/// If the linked MLIR did some of a tool's work on the case, adds to the
/// evidence which side did what.
void noteSides(const Toolchain &toolchain, const Case &testCase,
               Finding &finding);

} // namespace phifuzz
