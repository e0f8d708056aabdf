#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen {

/// Host functions over linalg, affine and scf loops, and pipelines that
/// optimise them and take them to GPU launches and SPIR-V.
Generator loopsGenerator();

} // namespace phifuzz::gen
