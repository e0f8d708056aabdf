#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen {

/// A host function that issues blocking and asynchronous GPU work, free of
/// races.
Case generateAsync(Choices &choices, const GeneratorOptions &options);
std::vector<std::string> asyncOps();

} // namespace phifuzz::gen
