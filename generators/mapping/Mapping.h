#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen {

/// A nest of parallel loops that counts its iterations, with a legal or an
/// illegal mapping to processors, and what lowers it.
Case generateMapping(Choices &choices, const GeneratorOptions &options);
std::vector<std::string> mappingOps();

} // namespace phifuzz::gen
