#pragma once

#include "generators/nearmiss/Rule.h"

namespace phifuzz::openacc {

/// The rules that MLIR states for the acc dialect: all of those below.
llvm::ArrayRef<nearmiss::Rule> rules();

/// About data clause ops, and the operands that they become.
std::vector<nearmiss::Rule> dataRules();
/// About clauses, and the device types that they are for.
std::vector<nearmiss::Rule> clauseRules();
/// About what regions hold: loop nests, recipes and atomics.
std::vector<nearmiss::Rule> regionRules();

} // namespace phifuzz::openacc
