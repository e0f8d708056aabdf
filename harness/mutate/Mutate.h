#pragma once

#include "generators/Generator.h"
#include "harness/mutate/Seeds.h"

namespace phifuzz::mutate {

/// The generator that mutates and splices `seeds`, of which there is at least
/// one. Each process that calls it starts a fork of its own to run MLIR in.
/// `toolchain` must outlive it.
std::shared_ptr<const Generator> createGenerator(std::vector<Seed> seeds,
                                                 const SeedOptions &options,
                                                 Toolchain &toolchain);

} // namespace phifuzz::mutate
