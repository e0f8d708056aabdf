#pragma once

#include "generators/Generator.h"

namespace phifuzz::census {

/// `allGenerators`, and `forms`, which draws ops from MLIR's definitions and
/// needs its verifier.
llvm::ArrayRef<Generator> everyGenerator();

} // namespace phifuzz::census
