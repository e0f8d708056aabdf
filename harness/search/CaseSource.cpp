#include "harness/search/CaseSource.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "harness/census/Generators.h"

namespace phifuzz {

llvm::Error CaseSource::selectGenerators(llvm::ArrayRef<std::string> names) {
  bool namesMutator = llvm::is_contained(names, mutateRow().name);
  if (namesMutator && !mutator)
    return badInput("the generator 'mutate' needs files to start from; name "
                    "their folder with --seeds");
  for (const std::string &name : names)
    if (!llvm::is_contained(llvm::map_range(census::everyGenerator(),
                                            std::mem_fn(&Generator::name)),
                            name) &&
        name != mutateRow().name)
      return badInput("there is no generator '" + name +
                      "'; 'phifuzz list generators' names them");
  for (const Generator &generator : census::everyGenerator())
    if (names.empty() ? generator.oldestRelease <= options.release
                      : llvm::is_contained(names, generator.name))
      generators.push_back(&generator);
  if (mutator && (names.empty() || namesMutator))
    generators.push_back(mutator.get());
  if (generators.empty())
    return broken("no generator writes programs for MLIR " +
                  llvm::Twine(options.release));
  return llvm::Error::success();
}

CaseSource::Generated CaseSource::generate(
    uint64_t index,
    const std::map<std::string, FeatureWeights> &weights) const {
  uint64_t caseSeed = seedOf(index);
  unsigned total = 0;
  for (const Generator *generator : generators)
    total += generator->weight;
  uint64_t draw = mixSeed(caseSeed, 0) % total;
  const Generator *const *chosen = generators.data();
  for (; draw >= (*chosen)->weight; ++chosen)
    draw -= (*chosen)->weight;

  std::string name = (*chosen)->name.str();
  auto own = weights.find(name);
  Choices choices(caseSeed, own == weights.end() ? nullptr : &own->second);
  return generate(index, **chosen, choices);
}

CaseSource::Generated CaseSource::generate(uint64_t index,
                                           const Generator &generator,
                                           Choices &choices) const {
  Metered meter(Cost::Generate);
  Case testCase = generator.generate(choices, options);
  testCase.file =
      llvm::formatv("{0}-{1:d6}.mlir", generator.name, index * shards + shard);
  // A near miss is about the pipeline that it came with.
  if (testCase.invalid.empty())
    llvm::cantFail(pipelines.applyTo(testCase));
  return {&generator, std::move(testCase), choices.features()};
}

} // namespace phifuzz
