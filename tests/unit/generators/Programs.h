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

} // namespace phifuzz
