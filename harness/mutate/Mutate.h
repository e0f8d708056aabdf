#pragma once

#include "generators/Generator.h"
#include "harness/compile/Toolchain.h"
#include "harness/mutate/Seeds.h"

namespace phifuzz::mutate {

/// The generator that mutates and splices `seeds`, of which there is at least
/// one. Each process that calls it starts a fork of its own to run MLIR in.
std::shared_ptr<const Generator>
createGenerator(std::vector<Seed> seeds, const SeedOptions &options,
                std::shared_ptr<Toolchain> toolchain);

/// The same for the seeds that `loadSeeds` gives. It has a toolchain of its
/// own, so that what it reads never shows in the one under test. `loaded` gets
/// a copy of the seeds.
llvm::Expected<std::shared_ptr<const Generator>>
loadGenerator(const SeedOptions &options, const ToolchainOptions &compiler,
              llvm::function_ref<void(llvm::StringRef)> warn,
              std::vector<Seed> *loaded = nullptr);

} // namespace phifuzz::mutate
