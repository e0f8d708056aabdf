#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen::cfg {

/// A compute shader in the spirv dialect that meets Vulkan's rules. Its inputs
/// choose a path through structured control flow, and its output records it.
Case generate(Choices &choices, const GeneratorOptions &options);

std::vector<std::string> ops();

} // namespace phifuzz::gen::cfg
