#include "generators/Generator.h"

#include "generators/Target.h"
#include "generators/kernel/Kernel.h"

#include "generators/cfg/Cfg.h"

#include "generators/loops/Loops.h"

#include "generators/async/Async.h"
#include "generators/blocks/Blocks.h"
#include "generators/mapping/Mapping.h"

#include "generators/schedule/Schedule.h"
#include "generators/shaped/Mixtures.h"
#include "generators/tosa/Tosa.h"

#include "generators/nearmiss/Verifiers.h"
#include "generators/openacc/OpenAcc.h"

namespace phifuzz {

/// Those that no target brings along.
static std::vector<Generator> commonGenerators() {
  return {
      kernelGenerator(),

      {"cfg",
       "structured control flow and every kind of op, in the spirv dialect", 8,
       19, gen::cfg::generate, gen::cfg::ops},

      gen::loopsGenerator(),

      {"blocks", "cf and llvm branches with look-alike blocks", 2, 14,
       gen::generateBlocks, gen::blocksOps},
      {"async", "host code that orders GPU work with tokens", 1, 15,
       gen::generateAsync, gen::asyncOps},
      {"mapping", "parallel loops with legal and illegal processor mappings", 1,
       15, gen::generateMapping, gen::mappingOps},

      {"schedule",
       "a linalg op, and a transform script that tiles, vectorizes and maps it",
       14, 22, gen::schedule::generate},
      {"tensors",
       "graphs of tensor and linalg ops, through their sets of patterns", 12,
       22, gen::shaped::generateTensors},
      {"vectors", "vectors of any rank, masks, views and packed integers", 22,
       22, gen::shaped::generateVectors},
      {"tosa", "graphs of tosa ops, folded and lowered to linalg", 9, 22,
       gen::tosa::generate},

      {"openacc", "OpenACC programs, and near misses that break one rule", 2,
       22, openacc::generate, openacc::opNames},
      {"verifiers", "near misses in the gpu and spirv dialects", 1, 22,
       nearmiss::generateForVerifiers, nearmiss::verifierOps},
  };
}

llvm::ArrayRef<Generator> allGenerators() {
  static const std::vector<Generator> generators = [] {
    std::vector<Generator> all = commonGenerators();
    for (const Target &target : allTargets())
      llvm::append_range(all, target.generators);
    return all;
  }();
  return generators;
}

const Generator &mutateRow() {
  static const Generator row = [] {
    // A user who brings seeds wants them fuzzed, so they get half of the cases.
    unsigned weight = 0;
    for (const Generator &generator : allGenerators())
      weight += generator.weight;
    return Generator{.name = "mutate",
                     .description = "mutants of your own files, from --seeds",
                     .weight = weight};
  }();
  return row;
}

const Generator *findGenerator(llvm::StringRef name) {
  for (const Generator &generator : allGenerators())
    if (generator.name == name)
      return &generator;
  return nullptr;
}

} // namespace phifuzz
