#pragma once

#include "generators/Generator.h"
#include "harness/compile/Ir.h"

#include "mlir/IR/MLIRContext.h"

namespace phifuzz {

inline Case generateCase(const Generator &generator, uint64_t seed,
                         GeneratorOptions options = {}) {
  Choices choices(seed);
  return generator.generate(choices, options);
}

/// Whether it is meant to be valid, and can be verified here: MLIR's verifier
/// may die on a transpose of no dimensions.
inline bool canBeVerified(const Case &generated) {
  return generated.invalid.empty() &&
         !llvm::StringRef(generated.program).contains("permutation = []");
}

} // namespace phifuzz
