#pragma once

#include "generators/Generator.h"

namespace phifuzz {

/// GPU kernels and host functions of arith, index, math, scf, memref and vector
/// ops that are defined and free of races on every input.
Generator kernelGenerator();

} // namespace phifuzz
