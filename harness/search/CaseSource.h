#pragma once

#include "generators/Generator.h"
#include "harness/input/PipelineChoice.h"

namespace phifuzz {

/// The numbered, endless sequence of cases that a seed stands for.
struct CaseSource {
  struct Generated {
    const Generator *generator;
    Case testCase;
    std::vector<std::string> features;
  };

  /// Uses the generators of those names; with none, all that the release of
  /// `options` can read, and `mutator` if there is one.
  llvm::Error selectGenerators(llvm::ArrayRef<std::string> names);

  /// Case `index` of this shard. It depends on nothing but this object and on
  /// `weights`, which are by generator.
  Generated
  generate(uint64_t index,
           const std::map<std::string, FeatureWeights> &weights = {}) const;

  /// That case, from a generator and choices of the caller's.
  Generated generate(uint64_t index, const Generator &generator,
                     Choices &choices) const;
  const Generator &generatorOf(uint64_t index) const;
  uint64_t seedOf(uint64_t index) const {
    return mixSeed(seed, index * shards + shard);
  }

  uint64_t seed = 0;
  unsigned shard = 0;
  unsigned shards = 1;
  GeneratorOptions options;
  PipelineChoice pipelines;
  /// The `mutate` generator, if the user has given seeds.
  std::shared_ptr<const Generator> mutator;
  /// Null for stock MLIR's.
  std::shared_ptr<const Vocabulary> vocabulary;
  std::vector<const Generator *> generators;
};

} // namespace phifuzz
