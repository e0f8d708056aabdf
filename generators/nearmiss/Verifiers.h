#pragma once

#include "generators/Generator.h"
#include "generators/nearmiss/Rule.h"

/// The `verifiers` generator: near misses in the gpu and spirv dialects.
namespace phifuzz::nearmiss {

std::vector<Rule> gpuRules();
std::vector<Rule> spirvRules();

/// The rules of both dialects.
llvm::ArrayRef<Rule> verifierRules();

Case generateForVerifiers(Choices &choices, const GeneratorOptions &options);

/// The ops whose rules it breaks, and those around them.
std::vector<std::string> verifierOps();

} // namespace phifuzz::nearmiss
