#pragma once

#include "generators/Generator.h"

namespace phifuzz::openacc {

/// A valid program with a pipeline, or a near miss.
Case generate(Choices &choices, const GeneratorOptions &options);

std::vector<std::string> opNames();

} // namespace phifuzz::openacc
