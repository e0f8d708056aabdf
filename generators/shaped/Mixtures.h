#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen::shaped {

/// Vectors of any rank, with the tensors and memrefs that they pass through.
Case generateVectors(Choices &choices, const GeneratorOptions &options);
/// Graphs of tensor and linalg ops.
Case generateTensors(Choices &choices, const GeneratorOptions &options);
/// Host code on memrefs that also calls on the runtime of GPUs.
Case generateHost(Choices &choices, const GeneratorOptions &options);

/// Shuffles and reductions among the lanes of a warp.
Case generateExchanges(Choices &choices, const GeneratorOptions &options);
/// Vector code for one lane of a warp, for distribution over all.
Case generateWarp(Choices &choices, const GeneratorOptions &options);

} // namespace phifuzz::gen::shaped
