#pragma once

#include "harness/compile/Toolchain.h"

/// An op's own folder as its meaning. The machine asks it for each tuple of
/// operands that a run meets, so the program itself needs no constants, which a
/// lowering would fold rather than lower.
namespace phifuzz {

/// Has the reference run `op` by its folder. False if that folds no constants.
bool markWithFolder(mlir::Operation *op, Toolchain &toolchain);

/// A tool folds in batches, and a run that it has no answer for is undecided.
/// This has it fold what the runs so far have asked for, and says whether there
/// was any.
bool answerOpenFolds(Toolchain &toolchain);

void forgetOpenFolds();

/// How often it is worth running a program again after that. Each time takes
/// its runs one op further.
constexpr unsigned maxRoundsOfFolds = 6;

} // namespace phifuzz
