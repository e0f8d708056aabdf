#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen {

/// Functions of cf or llvm branches that end on every input, and in which many
/// blocks look alike.
Case generateBlocks(Choices &choices, const GeneratorOptions &options);
std::vector<std::string> blocksOps();

} // namespace phifuzz::gen
